package katabook.agent;

import java.util.List;
import java.util.Map;

/** How a JUnit test went. Only one that finished, with nothing wrong in it or around it, passes. */
public final class Verdict {
  public boolean finished;
  public Throwable skip;

  /** The first one, which the fields below describe. */
  public Throwable failure;

  public boolean timedOut;

  /** Both are null unless an assertion compared two values. */
  private String expected;

  private String actual;

  public void compared(String expected, String actual) {
    this.expected = String.valueOf(expected);
    this.actual = String.valueOf(actual);
  }

  /** Null if JUnit did not get to the test. */
  Map<String, Object> reply(World world) {
    if (timedOut) {
      // Where the code stood, and by how much it was late, differ from run to run.
      String message = String.valueOf(failure.getMessage()).replaceFirst(" by \\d+ ms$", "");
      throw new Fault("timeout", "The code went over the test's own time limit: " + message + ".");
    }
    if (failure != null) return failed(world);
    if (skip == null) return finished ? Json.object("value", null) : null;
    Map<String, Object> fields = Failures.describe(skip, world);
    fields.put("outcome", "skipped");
    return Json.object("thrown", fields);
  }

  private Map<String, Object> failed(World world) {
    Map<String, Object> reply = Failures.ofStudent(failure, world);
    if (!reply.containsKey("thrown")) return reply;
    Map<String, Object> fields = Json.asObject(reply.get("thrown"));
    // JUnit's own wrapper, as for the wrong kind of exception, was made outside any source.
    Throwable cause = failure.getCause();
    for (int left = Failures.MAX_CAUSES; cause != null && left > 0; left--) {
      if (fields.get("trace").equals(List.of())) fields.put("trace", world.program.trace(cause));
      cause = cause.getCause();
    }
    if (failure instanceof AssertionError) fields.put("outcome", "failed");
    // `1` and `1L` look alike, and then only the message tells them apart.
    if (expected != null && !expected.equals(actual)) {
      fields.put("expected", Failures.cut(expected));
      fields.put("actual", Failures.cut(actual));
    }
    return reply;
  }
}
