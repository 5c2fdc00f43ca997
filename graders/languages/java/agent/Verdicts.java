package katabook.agent;

import java.util.List;
import java.util.Map;

/** Turns the end of a JUnit test into a reply. */
final class Verdicts {
  private static final int MAX_VALUE = 100_000;
  private static final int MAX_CAUSES = 20;

  private Verdicts() {}

  static Fault absent() {
    return new Fault("not-found", "With this code, the suite does not get to this test.");
  }

  static Map<String, Object> reply(Framework.Verdict verdict, World world) {
    Throwable thrown = verdict.thrown();
    return switch (verdict.outcome()) {
      case PASSED -> Json.object("value", null);
      case ABSENT -> absent().reply();
      case TIMED_OUT -> timeout(thrown).reply();
      case SKIPPED -> {
        Map<String, Object> skip = Failures.describe(thrown, world);
        skip.put("outcome", "skipped");
        yield Json.object("thrown", skip);
      }
      case THREW -> failure(verdict, world);
    };
  }

  private static Map<String, Object> failure(Framework.Verdict verdict, World world) {
    Throwable thrown = verdict.thrown();
    Map<String, Object> reply = Failures.ofStudent(thrown, world);
    if (!reply.containsKey("thrown")) return reply;
    Map<String, Object> fields = Json.asObject(reply.get("thrown"));
    // JUnit's own wrapper, as for the wrong kind of exception, was made outside any source.
    Throwable cause = thrown.getCause();
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (((List<?>) fields.get("trace")).isEmpty())
        fields.put("trace", world.program().trace(cause));
    }
    if (thrown instanceof AssertionError) fields.put("outcome", "failed");
    // `1` and `1L` look alike, and then only the message tells them apart.
    if (verdict.expected() != null && !verdict.expected().equals(verdict.actual())) {
      fields.put("expected", cut(verdict.expected()));
      fields.put("actual", cut(verdict.actual()));
    }
    return reply;
  }

  /** Where the code stood, and by how much it was late, differ from run to run. */
  private static Fault timeout(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage()).replaceFirst(" by \\d+ ms$", "");
    return new Fault("timeout", "The code went over the test's own time limit: " + message + ".");
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), MAX_VALUE));
  }
}
