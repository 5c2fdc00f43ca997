package katabook.agent;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a main method as the `java` command would. */
final class Launcher implements Runnable {
  /** The release from which `main` may be an instance method, not public, or without parameters. */
  private static final int RELAXED_MAIN = 25;

  private final World world;
  private final Classes classes;
  private Class<?> mainClass;
  private String[] args;
  private Throwable uncaught;

  Launcher(World world) {
    this.world = world;
    classes = world.classes;
  }

  boolean has(String name) {
    return find(name) != null || lost(name) != null;
  }

  Map<String, Object> run(String name, List<?> arguments) {
    mainClass = find(name);
    if (mainClass == null) throw missing(name);
    args = arguments.toArray(new String[0]);

    // It has a thread of its own, because the program's other threads may wait for that one to end.
    Thread main = world.newThread(this);
    main.start();
    for (Thread thread = main; thread != null; thread = World.THREADS.nonDaemon()) {
      StudentThreads.await(thread);
    }
    world.runShutdownHooks();

    Map<String, Object> reply = Json.object("exited", uncaught == null ? 0 : 1);
    if (uncaught != null) reply.put("thrown", Failures.describe(uncaught, world));
    world.finish(reply);
    return reply;
  }

  @Override
  public void run() {
    try {
      Class.forName(mainClass.getName(), true, classes.loader);
      Method main = mainOf(mainClass);
      main.setAccessible(true);
      Object receiver = Members.isStatic(main) ? null : constructorOf(mainClass).newInstance();
      if (main.getParameterCount() == 0) main.invoke(receiver);
      else main.invoke(receiver, (Object) args);
    } catch (ReflectiveOperationException | Error failure) {
      Throwable thrown =
          failure instanceof InvocationTargetException ? failure.getCause() : failure;
      if (thrown instanceof World.Unwind) return;
      Fault fault = Failures.faultOf(thrown, world);
      if (fault != null) world.stop(fault.reply());
      boolean wrapped = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
      uncaught = wrapped ? thrown.getCause() : thrown;
    }
  }

  /** The class of that name, or else the one with a main method in the file of that name. */
  private Class<?> find(String name) {
    Class<?> named = classes.find(stem(name));
    boolean isPath = !stem(name).equals(name);
    if (named != null && mainOf(named) != null && (!isPath || isIn(named.getName(), name))) {
      return named;
    }
    for (Program.Compiled compiled : world.program.classes.values()) {
      if (compiled.name().contains(".") || !isIn(compiled.binaryName(), name)) continue;
      Class<?> type = classes.load(compiled.binaryName());
      if (mainOf(type) != null) return lost(name) == null ? type : null;
    }
    return null;
  }

  private boolean isIn(String binaryName, String name) {
    Program.Compiled compiled = world.program.classes.get(binaryName);
    return compiled != null && (compiled.file().equals(name) || stem(compiled.file()).equals(name));
  }

  private static String stem(String path) {
    if (!path.endsWith(".java")) return path;
    return path.substring(path.lastIndexOf('/') + 1, path.length() - ".java".length());
  }

  private Fault lost(String name) {
    Program program = world.program;
    Fault fault = program.lostClass(stem(name));
    for (Program.Compiled compiled : program.classes.values()) {
      if (fault != null) break;
      if (compiled.name().equals(name) || isIn(compiled.binaryName(), name)) {
        fault = program.lostMember(compiled.name(), "main");
      }
    }
    return fault;
  }

  private Fault missing(String name) {
    Fault lost = lost(name);
    if (lost != null) return lost;
    Class<?> named = classes.find(stem(name));
    if (named != null && !world.program.hasRelease && mainOf(named, true) != null) {
      int feature = Runtime.version().feature();
      return Fault.broken(
          ("%s has a main method that is not public static void main(String[] args), which needs"
                  + " Java %d, and this is Java %s. Install that JDK, or to count it as a mistake,"
                  + " set release: %d in exercise.yaml.")
              .formatted(stem(name), RELAXED_MAIN, System.getProperty("java.version"), feature));
    }
    String needed = "It needs public static void main(String[] args).";
    if (named != null) return Fault.notFound(stem(name) + " has no main method. " + needed);
    List<String> programs = new ArrayList<>();
    for (Program.Compiled compiled : world.program.classes.values()) {
      if (mainOf(classes.load(compiled.binaryName())) != null) programs.add(compiled.name());
    }
    return Fault.notFound("There is no program named " + name + ".").among(name, programs);
  }

  private static Method mainOf(Class<?> type) {
    return mainOf(type, Runtime.version().feature() >= RELAXED_MAIN);
  }

  private static Method mainOf(Class<?> type, boolean relaxed) {
    Method withoutParameters = null;
    for (Method method : new Members(type).methods("main")) {
      int modifiers = method.getModifiers();
      boolean classic = Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers);
      boolean callable = Modifier.isStatic(modifiers) || constructorOf(type) != null;
      if (method.getReturnType() != void.class || Modifier.isPrivate(modifiers)) continue;
      if (!classic && !(relaxed && callable)) continue;
      Class<?>[] parameters = method.getParameterTypes();
      if (parameters.length == 1 && parameters[0] == String[].class) return method;
      if (parameters.length == 0 && relaxed) withoutParameters = method;
    }
    return withoutParameters;
  }

  private static Constructor<?> constructorOf(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) return null;
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0 && constructor.trySetAccessible())
        return constructor;
    }
    return null;
  }
}
