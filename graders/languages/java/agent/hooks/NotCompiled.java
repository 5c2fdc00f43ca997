package katabook.agent.hooks;

/** What the build puts in place of code that did not compile. It is also a lost field's type. */
public final class NotCompiled {
  public static Error reach(int error) {
    return Host.current().reachCompileError(error);
  }

  public static <T> T value(int error) {
    throw reach(error);
  }
}
