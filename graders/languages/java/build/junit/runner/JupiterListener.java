package katabook.junit;

import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import katabook.agent.Verdict;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Hears how one test went. */
final class JupiterListener implements TestExecutionListener {
  private static final Pattern TOO_SLOW =
      Pattern.compile("execution (timed out after|exceeded timeout of) \\d+ ms( by \\d+ ms)?$");
  private static final Pattern METHOD_TOO_SLOW = Pattern.compile("\\) timed out after \\d+ \\w+$");

  private final String wanted;
  private final Verdict verdict = new Verdict();

  JupiterListener(String wanted) {
    this.wanted = wanted;
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    verdict.skip = new TestAbortedException(reason);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    Throwable thrown = result.getThrowable().orElseGet(AssertionError::new);
    switch (result.getStatus()) {
      case SUCCESSFUL -> verdict.finished |= node.isTest() && node.getUniqueId().equals(wanted);
      case ABORTED -> verdict.skip = thrown;
      default -> verdict.failure = verdict.failure == null ? thrown : verdict.failure;
    }
  }

  Verdict verdict() {
    verdict.timedOut = isTimeout(verdict.failure);
    if (verdict.failure instanceof AssertionFailedError failed
        && failed.isExpectedDefined()
        && failed.isActualDefined()) {
      String expected = failed.getExpected().getStringRepresentation();
      verdict.compared(expected, failed.getActual().getStringRepresentation());
    }
    return verdict;
  }

  private static boolean isTimeout(Throwable thrown) {
    if (thrown instanceof AssertionFailedError) return TOO_SLOW.matcher(thrown.getMessage()).find();
    return thrown instanceof TimeoutException
        && METHOD_TOO_SLOW.matcher(String.valueOf(thrown.getMessage())).find();
  }
}
