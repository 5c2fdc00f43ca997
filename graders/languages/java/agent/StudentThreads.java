package katabook.agent;

/** The group of every thread that runs the student's code. */
final class StudentThreads extends ThreadGroup {
  StudentThreads() {
    super("main");
  }

  /** Another thread that would keep a JVM running, or else null. */
  Thread nonDaemon() {
    Thread[] threads = new Thread[activeCount() + 16];
    for (int i = 0, count = enumerate(threads); i < count; i++) {
      if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) return threads[i];
    }
    return null;
  }

  static void await(Thread thread) {
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException byStudentCode) {
        // The JVM waits for its threads whatever happens.
      }
    }
  }

  /**
   * As in `java`, an exception ends only its thread. A fault decides the part, whichever thread.
   */
  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    if (thrown instanceof World.Unwind) return;
    World world = World.current();
    Fault fault = Failures.faultOf(thrown, world);
    if (fault == null) super.uncaughtException(thread, thrown);
    else world.stop(fault.reply());
  }
}
