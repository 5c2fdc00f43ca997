package katabook.agent;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** A test's annotations other than JUnit's own, as `ListedTest` in the protocol has them. */
final class Marks {
  private Marks() {}

  static List<Object> of(Class<?> owner, String method) {
    if (owner == null) return List.of();
    List<Annotation> annotations = new ArrayList<>(onMethod(owner, method));
    annotations.addAll(List.of(owner.getAnnotations()));
    List<Object> marks = new ArrayList<>();
    for (Annotation annotation : annotations) {
      Class<?> type = annotation.annotationType();
      if (type.getName().matches("(java|org\\.junit)\\..*")) continue;
      marks.add(List.of(type.getSimpleName(), valuesOf(annotation)));
    }
    return marks;
  }

  /** The nearest declaration counts. One with no annotation is a helper of the same name. */
  private static List<Annotation> onMethod(Class<?> type, String name) {
    if (type == null) return List.of();
    for (Method method : type.getDeclaredMethods()) {
      List<Annotation> own = List.of(method.getAnnotations());
      if (method.getName().equals(name) && !own.isEmpty()) return own;
    }
    List<Annotation> inherited = onMethod(type.getSuperclass(), name);
    for (Class<?> parent : type.getInterfaces()) {
      if (inherited.isEmpty()) inherited = onMethod(parent, name);
    }
    return inherited;
  }

  private static List<Object> valuesOf(Annotation annotation) {
    List<Object> values = new ArrayList<>();
    for (Method element : annotation.annotationType().getDeclaredMethods()) {
      try {
        element.setAccessible(true);
        values.add(List.of(element.getName(), String.valueOf(element.invoke(annotation))));
      } catch (ReflectiveOperationException unreadable) {
        throw new IllegalStateException(annotation + " cannot be read.", unreadable);
      }
    }
    return values;
  }
}
