package katabook.agent;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import katabook.agent.hooks.NotCompiled;

/** An object, or a class for its constructors and static members. */
final class Target {
  private final Class<?> type;

  /** Null for a class. */
  private final Object object;

  private final Members members;
  private final String typeName;
  private final Values values;
  private final World world;

  Target(Class<?> type, Object object, World world) {
    this.type = type;
    this.object = object;
    values = world.values;
    this.world = world;
    members = values.membersOf(type);
    typeName = members.typeName;
  }

  boolean has(String written) {
    String name = resolve(written);
    if (lost(name) != null) return true;
    Field field = members.field(name);
    return !usable(members.methods(name)).isEmpty()
        || (field != null && (object != null || Members.isStatic(field)));
  }

  Map<String, Object> construct(List<Argument> arguments) throws ReflectiveOperationException {
    if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
      String kind = type.isInterface() ? "an interface" : type.isEnum() ? "an enum" : "abstract";
      throw Fault.notFound(typeName + " is " + kind + ", so new cannot make one.");
    }
    List<Constructor<?>> constructors = members.constructors();
    Overloads.Match match = Overloads.choose(typeName, constructors, arguments);
    if (match == null) throw noOverload("constructor", typeName, constructors, arguments);
    Map<String, Object> reply = invoke(match, arguments);
    // What a script makes with `new` is an object to it, whichever interfaces the class has.
    if (reply.get("value") instanceof Map<?, ?> handle) handle.remove("callable");
    return reply;
  }

  Map<String, Object> apply(List<Argument> arguments) throws ReflectiveOperationException {
    return call(members.function.getName(), arguments);
  }

  Map<String, Object> call(String written, List<Argument> arguments)
      throws ReflectiveOperationException {
    String name = resolve(written);
    List<Method> methods = members.methods(name);
    Overloads.Match match = Overloads.choose(name, usable(methods), arguments);
    if (match != null && isUnsteadyHash(match.target())) {
      return Json.object("value", values.handleOf(object).get("handle"));
    }
    if (match != null) return invoke(match, arguments);
    if (methods.isEmpty()) throw noMember("method " + Overloads.wanted(name, arguments), name);
    if (Overloads.choose(name, methods, arguments) != null) throw notStatic(name);
    throw noOverload("method", name, methods, arguments);
  }

  Map<String, Object> get(String written) throws IllegalAccessException {
    String name = resolve(written);
    List<Method> methods = members.methods(name);
    if (!usable(methods).isEmpty()) return Json.object("method", true);
    if (!methods.isEmpty() && members.field(name) == null) throw notStatic(name);
    return Json.object("value", values.toWire(field(name, "method or field").get(object)));
  }

  Map<String, Object> set(String written, Argument value) {
    String name = resolve(written);
    Field field = field(name, "field");
    String what = "The field " + typeName + "." + name;
    if (value.cost(field.getGenericType()) == Argument.NO_FIT) {
      String found = field.getType().getSimpleName();
      throw Fault.notFound(
          what + " has the type " + found + ", not " + value.typeName() + ".");
    }
    try {
      if (Modifier.isFinal(field.getModifiers())) throw new IllegalAccessException();
      field.set(object, value.as(field.getGenericType()));
    } catch (IllegalAccessException isFinal) {
      throw Fault.notFound(what + " is final, so it cannot be changed.");
    }
    return Json.object("value", null);
  }

  private Map<String, Object> invoke(Overloads.Match match, List<Argument> arguments)
      throws ReflectiveOperationException {
    Object[] passed = convert(match, arguments);
    match.target().trySetAccessible();
    Map<String, Object> reply;
    try {
      Object result =
          match.target() instanceof Method method
              ? method.invoke(object, passed)
              : ((Constructor<?>) match.target()).newInstance(passed);
      reply = Json.object("value", toWire(result));
    } catch (InvocationTargetException wrapper) {
      reply = Failures.ofStudent(wrapper.getCause(), world);
      if (!reply.containsKey("thrown")) return reply;
    }
    List<Object> after = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      boolean copiedBack = arguments.get(i) instanceof Group;
      after.add(copiedBack ? values.toWire(match.passed(passed, i)) : null);
      if (copiedBack) reply.put("args", after);
    }
    return reply;
  }

  /**
   * In a shared JVM an identity hash depends on the parts before. Only the script can see it there,
   * so the object's number serves as well, and is the same on every run.
   */
  private boolean isUnsteadyHash(Executable method) {
    Class<?> owner = method.getDeclaringClass();
    boolean isOfIdentity = owner == Object.class || owner == Enum.class;
    return isOfIdentity && method.getName().equals("hashCode") && !world.program.processPerPart;
  }

  /** A sorted or hashed collection may refuse its items, as a TreeSet does with unlike ones. */
  private Object[] convert(Overloads.Match match, List<Argument> arguments) {
    try {
      return match.convert(arguments);
    } catch (ClassCastException | NullPointerException refusal) {
      String name = match.target() instanceof Method ? match.target().getName() : typeName;
      String signature = Overloads.signatures(name, List.of(match.target()));
      throw Fault.notFound(
          "The collection that " + signature + " takes cannot hold these items.");
    }
  }

  private Object toWire(Object result) throws InvocationTargetException {
    try {
      return values.toWire(result instanceof CompletableFuture<?> future ? future.join() : result);
    } catch (CompletionException failed) {
      throw new InvocationTargetException(failed.getCause());
    } catch (ConcurrentModificationException | IllegalStateException staleView) {
      throw new Fault("error", "The returned collection cannot be read: it threw " + staleView);
    }
  }

  private String resolve(String written) {
    if (written.indexOf('_') < 0 || members.names().contains(written)) return written;
    String conventional = Members.conventional(written);
    return members.names().contains(conventional) ? conventional : written;
  }

  private List<Method> usable(List<Method> methods) {
    if (object != null) return methods;
    List<Method> usable = new ArrayList<>();
    for (Method method : methods) {
      if (Members.isStatic(method)) usable.add(method);
    }
    return usable;
  }

  private Field field(String name, String kind) {
    Field field = members.field(name);
    if (field == null || field.getType() == NotCompiled.class) {
      throw noMember(kind + " named " + name, name);
    }
    if (object == null && !Members.isStatic(field)) throw notStatic(name);
    field.trySetAccessible();
    return field;
  }

  private Fault lost(String name) {
    return members.lost(name, world.program);
  }

  private Fault noMember(String what, String name) {
    if (lost(name) != null) return lost(name);
    return Fault.notFound(typeName + " has no " + what + ".")
        .among(name, members.names());
  }

  private Fault notStatic(String name) {
    if (lost(name) != null) return lost(name);
    return Fault.notFound(typeName + "." + name + " must be static, and it is not.");
  }

  private Fault noOverload(
      String kind, String name, List<? extends Executable> found, List<Argument> arguments) {
    if (lost(name) != null) return lost(name);
    String wanted = Overloads.wanted(name, arguments);
    String existing = Overloads.signatures(name, found);
    return Fault.notFound(
        typeName + " has no " + kind + " " + wanted + ". It has " + existing + ".");
  }
}
