package katabook.agent;

import java.util.Arrays;
import java.util.List;

/** The group of every thread that runs the student's code. */
final class StudentThreads extends ThreadGroup {
  StudentThreads() {
    super("main");
  }

  List<Thread> alive() {
    Thread[] threads = new Thread[activeCount() + 16];
    return Arrays.asList(threads).subList(0, enumerate(threads));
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
