package katabook.agent;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The members that a script can reach on a class: all of the student's, and the public ones of the
 * JDK's public types, through which its hidden classes are called.
 */
final class Members {
  /** The class, its superclasses, and then their interfaces. */
  private final List<Class<?>> lineage = new ArrayList<>();

  private final Map<String, List<Method>> methodsByName = new HashMap<>();
  final String typeName;

  /** The method that `apply` calls. Null unless its objects are functions. */
  final Method function;

  Members(Class<?> type) {
    typeName = Failures.simpleName(type);
    function = Functions.calledOn(type);
    for (Class<?> next = type; next != null; next = next.getSuperclass()) lineage.add(next);
    for (int i = 0; i < lineage.size(); i++) {
      for (Class<?> face : lineage.get(i).getInterfaces()) {
        if (!lineage.contains(face)) lineage.add(face);
      }
    }
  }

  /** `is_valid_move` gives `isValidMove`. */
  static String conventional(String name) {
    StringBuilder camel = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      boolean joins = name.charAt(i) == '_' && i > 0 && i + 1 < name.length();
      camel.append(joins ? Character.toUpperCase(name.charAt(++i)) : name.charAt(i));
    }
    return camel.toString();
  }

  /** Without those that are overridden. */
  List<Method> methods(String name) {
    List<Method> methods = methodsByName.get(name);
    if (methods == null) methodsByName.put(name, methods = findMethods(name));
    return methods;
  }

  List<Constructor<?>> constructors() {
    List<Constructor<?>> found = new ArrayList<>();
    for (Constructor<?> constructor : lineage.get(0).getDeclaredConstructors()) {
      if (!constructor.isSynthetic() && isReachable(constructor)) found.add(constructor);
    }
    return found;
  }

  private List<Method> findMethods(String name) {
    List<Method> found = new ArrayList<>();
    List<Method> seen = new ArrayList<>();
    for (Class<?> owner : lineage) {
      if (!isOpen(owner)) continue;
      List<Method> declared = new ArrayList<>();
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name) && isReachable(method)) declared.add(method);
      }
      for (Method method : declared) {
        if (!isAmong(method, seen) && !bridgesToOneOf(method, declared)) found.add(method);
      }
      seen.addAll(declared);
    }
    return found;
  }

  /** Null when there is none. */
  Field field(String name) {
    for (Class<?> owner : lineage) {
      if (!isOpen(owner)) continue;
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name) && isReachable(field)) return field;
      }
    }
    return null;
  }

  /** The names to suggest. What every object has would only mislead. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Class<?> owner : lineage) {
      if (owner == Object.class || !isOpen(owner)) continue;
      List<Member> members = new ArrayList<>(Arrays.asList(owner.getDeclaredMethods()));
      members.addAll(Arrays.asList(owner.getDeclaredFields()));
      for (Member member : members) {
        if (isReachable(member) && !member.isSynthetic()) names.add(member.getName());
      }
    }
    return names;
  }

  /** The fault for a member of that name that did not compile, or else null. */
  Fault lost(String name, Program program) {
    for (Class<?> owner : lineage) {
      Program.Compiled compiled = program.classes.get(owner.getName());
      if (compiled == null) continue;
      Fault fault = program.lostMember(compiled.name(), name);
      if (fault == null) fault = program.lostClass(compiled.name());
      if (fault != null) return fault;
    }
    return null;
  }

  static boolean isStatic(Member member) {
    return Modifier.isStatic(member.getModifiers());
  }

  private static boolean isOpen(Class<?> type) {
    if (Classes.isGuest(type)) return true;
    return Modifier.isPublic(type.getModifiers())
        && type.getModule().isExported(type.getPackageName());
  }

  private static boolean isReachable(Member member) {
    return Classes.isGuest(member.getDeclaringClass()) || Modifier.isPublic(member.getModifiers());
  }

  private static boolean isAmong(Method method, List<Method> others) {
    for (Method other : others) {
      if (Arrays.equals(other.getParameterTypes(), method.getParameterTypes())) return true;
    }
    return false;
  }

  /** Some bridges only make an inherited method public, and those are the way to call it. */
  private static boolean bridgesToOneOf(Method method, List<Method> declared) {
    if (!method.isBridge()) return false;
    Class<?>[] wide = method.getParameterTypes();
    for (Method other : declared) {
      Class<?>[] narrow = other.getParameterTypes();
      boolean fits = !other.isBridge() && narrow.length == wide.length;
      for (int i = 0; fits && i < wide.length; i++) fits = wide[i].isAssignableFrom(narrow[i]);
      if (fits) return true;
    }
    return false;
  }
}
