package katabook.agent.hooks;

/** What a build for coverage calls at each statement, function and branch. */
public final class Coverage {
  public static boolean reach(int counter) {
    Host.current().reach(counter);
    return true;
  }
}
