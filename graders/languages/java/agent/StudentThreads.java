package katabook.agent;

/** The group of every thread that runs the student's code. */
final class StudentThreads extends ThreadGroup {
  StudentThreads() {
    super("main");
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
