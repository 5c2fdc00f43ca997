package katabook.agent;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/** What reflection does not say about functional interfaces. */
final class Functions {
  private static final List<Class<?>> OUTSIDE_THEIR_PACKAGE =
      List.of(Comparator.class, Runnable.class, Callable.class);

  /** The one abstract method of a functional interface. Null for any other type. */
  static Method methodOf(Class<?> type) {
    if (!type.isInterface() || type.isSealed() || type.isAnnotation()) return null;
    Method found = null;
    for (Method method : type.getMethods()) {
      if (!Modifier.isAbstract(method.getModifiers()) || isOfObject(method)) continue;
      if (found != null && !found.getName().equals(method.getName())) return null;
      if (found != null && found.getParameterCount() != method.getParameterCount()) return null;
      // One that is declared again with narrower types is listed twice.
      if (found == null || found.getDeclaringClass().isAssignableFrom(method.getDeclaringClass()))
        found = method;
    }
    return found;
  }

  /**
   * The method that calling an object of this class means, or null. A named class counts only with
   * one of the JDK's function types: a shape is no function for having just an area.
   */
  static Method calledOn(Class<?> type) {
    for (Class<?> face : type.getInterfaces()) {
      boolean isStandard =
          OUTSIDE_THEIR_PACKAGE.contains(face) || face.getName().startsWith("java.util.function.");
      boolean isUnnamed = type.isHidden() || type.isAnonymousClass();
      Method method = isStandard || isUnnamed ? methodOf(face) : null;
      if (method != null) return method;
    }
    return null;
  }

  /** What a type variable of an interface stands for in `usage`. Any other type is itself. */
  static Type resolve(Type type, Type usage) {
    if (!(type instanceof TypeVariable<?>)) return type;
    Class<?> face = Argument.erasure(usage);
    Type inherited = type;
    for (Type parent : face.getGenericInterfaces()) inherited = resolve(inherited, parent);
    int index = Arrays.asList(face.getTypeParameters()).indexOf(inherited);
    return index >= 0 && Argument.bound(usage) instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : inherited;
  }

  private static boolean isOfObject(Method method) {
    try {
      Object.class.getMethod(method.getName(), method.getParameterTypes());
      return true;
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }
}
