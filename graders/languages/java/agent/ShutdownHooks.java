package katabook.agent;

import java.util.ArrayList;
import java.util.List;

/** A program's shutdown hooks. The JVM outlives the program, so it would run them too late. */
final class ShutdownHooks {
  private final List<Thread> hooks = new ArrayList<>();

  synchronized void add(Thread hook) {
    if (hooks.contains(hook)) throw new IllegalArgumentException("Hook previously registered");
    hooks.add(hook);
  }

  synchronized boolean remove(Thread hook) {
    return hooks.remove(hook);
  }

  void run() {
    List<Thread> due;
    synchronized (this) {
      due = new ArrayList<>(hooks);
      hooks.clear();
    }
    for (Thread hook : due) hook.start();
    for (Thread hook : due) StudentThreads.await(hook);
  }
}
