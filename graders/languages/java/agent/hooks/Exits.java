package katabook.agent.hooks;

import java.util.ArrayList;
import java.util.List;
import katabook.agent.World;

/** Stands in for the ways to end the JVM. An instance method's hook takes its receiver first. */
public final class Exits {
  private Exits() {}

  public static void exit(int status) {
    runShutdownHooks();
    World.current().exit(status);
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void halt(Runtime runtime, int status) {
    World.current().exit(status);
  }

  public static void addShutdownHook(Runtime runtime, Thread hook) {
    List<Thread> hooks = World.current().shutdownHooks();
    synchronized (hooks) {
      if (hooks.contains(hook)) throw new IllegalArgumentException("Hook previously registered");
      hooks.add(hook);
    }
  }

  public static boolean removeShutdownHook(Runtime runtime, Thread hook) {
    List<Thread> hooks = World.current().shutdownHooks();
    synchronized (hooks) {
      return hooks.remove(hook);
    }
  }

  public static void runShutdownHooks() {
    List<Thread> hooks = World.current().shutdownHooks();
    List<Thread> due;
    synchronized (hooks) {
      due = new ArrayList<>(hooks);
      hooks.clear();
    }
    for (Thread hook : due) hook.start();
    for (Thread hook : due) {
      while (hook.isAlive()) {
        try {
          hook.join();
        } catch (InterruptedException ignored) {
          // The JVM waits for its hooks whatever happens.
        }
      }
    }
  }
}
