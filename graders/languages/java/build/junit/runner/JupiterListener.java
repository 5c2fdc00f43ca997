package katabook.junit;

import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import katabook.agent.Framework.Outcome;
import katabook.agent.Framework.Verdict;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * Hears how one test went. Only one that finished, with nothing wrong in it or around it, passes.
 */
final class JupiterListener implements TestExecutionListener {
  private static final Pattern TOO_SLOW =
      Pattern.compile("execution (timed out after|exceeded timeout of) \\d+ ms( by \\d+ ms)?$");
  private static final Pattern METHOD_TOO_SLOW = Pattern.compile("\\) timed out after \\d+ \\w+$");

  private final String wanted;
  private boolean finished;
  private Throwable failure;
  private Throwable skip;

  JupiterListener(String wanted) {
    this.wanted = wanted;
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    skip = new TestAbortedException(reason);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    switch (result.getStatus()) {
      case SUCCESSFUL -> finished |= node.isTest() && node.getUniqueId().equals(wanted);
      case ABORTED -> skip = result.getThrowable().orElse(new TestAbortedException());
      default -> {
        if (failure == null) failure = result.getThrowable().orElse(new AssertionError());
      }
    }
  }

  Verdict verdict() {
    if (failure != null) return verdictOf(failure);
    if (skip != null) return new Verdict(Outcome.SKIPPED, skip);
    return new Verdict(finished ? Outcome.PASSED : Outcome.ABSENT, null);
  }

  private static Verdict verdictOf(Throwable thrown) {
    if (isTimeout(thrown)) return new Verdict(Outcome.TIMED_OUT, thrown);
    if (thrown instanceof AssertionFailedError failed
        && failed.isExpectedDefined()
        && failed.isActualDefined()) {
      String expected = failed.getExpected().getStringRepresentation();
      return new Verdict(
          Outcome.THREW, thrown, expected, failed.getActual().getStringRepresentation());
    }
    return new Verdict(Outcome.THREW, thrown);
  }

  private static boolean isTimeout(Throwable thrown) {
    if (thrown instanceof AssertionFailedError) return TOO_SLOW.matcher(thrown.getMessage()).find();
    return thrown instanceof TimeoutException
        && METHOD_TOO_SLOW.matcher(String.valueOf(thrown.getMessage())).find();
  }
}
