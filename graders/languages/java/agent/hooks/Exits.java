package katabook.agent.hooks;

/** Stands in for the ways to end the JVM. An instance method's hook takes its receiver first. */
public final class Exits {
  public static void exit(int status) {
    Host.current().exit(status);
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void halt(Runtime runtime, int status) {
    Host.current().halt(status);
  }

  public static void addShutdownHook(Runtime runtime, Thread hook) {
    Host.current().addShutdownHook(hook);
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
    return Host.current().removeShutdownHook(hook);
  }
}
