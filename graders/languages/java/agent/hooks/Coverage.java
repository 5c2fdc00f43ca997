package katabook.agent.hooks;

import katabook.agent.World;

/** What a build for coverage calls at each statement, function and branch. */
public final class Coverage {
  private static boolean[] reported;

  private Coverage() {}

  /** For the agent, once, before any of the student's code runs. */
  public static void prepare(int counters) {
    reported = new boolean[counters];
  }

  /** Two threads may both report a counter, which does no harm. */
  public static boolean reach(int counter) {
    if (!reported[counter]) reported[counter] = World.current().reportReached(counter);
    return true;
  }
}
