package katabook.junit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import katabook.agent.Framework.Outcome;
import katabook.agent.Framework.Verdict;
import org.junit.AssumptionViolatedException;
import org.junit.ComparisonFailure;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.TestTimedOutException;

/**
 * Hears how one test went. Only one that finished, with nothing wrong in it or around it, passes.
 */
final class JUnit4Listener extends RunListener {
  private static final Pattern COMPARISON =
      Pattern.compile("expected:<(.*?)> but was:<(.*)>$", Pattern.DOTALL);

  private final Description wanted;
  private boolean finished;
  private Throwable failure;
  private Throwable skip;

  private JUnit4Listener(Description wanted) {
    this.wanted = wanted;
  }

  static Verdict run(Runner runner, Description wanted) {
    JUnit4Listener listener = new JUnit4Listener(wanted);
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(listener);
    runner.run(notifier);
    if (listener.failure != null) return verdictOf(listener.failure);
    if (listener.skip != null) return new Verdict(Outcome.SKIPPED, listener.skip);
    return new Verdict(listener.finished ? Outcome.PASSED : Outcome.ABSENT, null);
  }

  @Override
  public void testFinished(Description description) {
    finished |= description.equals(wanted);
  }

  @Override
  public void testFailure(Failure report) {
    if (failure == null && concerns(report.getDescription())) failure = report.getException();
  }

  @Override
  public void testAssumptionFailure(Failure report) {
    if (concerns(report.getDescription())) skip = report.getException();
  }

  @Override
  public void testIgnored(Description description) {
    if (concerns(description)) skip = new AssumptionViolatedException("It is marked @Ignore.");
  }

  /** A runner that cannot be filtered runs the other tests too. */
  private boolean concerns(Description description) {
    return description.equals(wanted) || description.getMethodName() == null;
  }

  private static Verdict verdictOf(Throwable thrown) {
    if (thrown instanceof TestTimedOutException) return new Verdict(Outcome.TIMED_OUT, thrown);
    if (thrown instanceof ComparisonFailure texts) {
      return comparison(thrown, texts.getExpected(), texts.getActual());
    }
    if (thrown instanceof junit.framework.ComparisonFailure texts) {
      return comparison(thrown, texts.getExpected(), texts.getActual());
    }
    String message = thrown instanceof AssertionError ? thrown.getMessage() : null;
    Matcher match = COMPARISON.matcher(message == null ? "" : message);
    return match.find()
        ? comparison(thrown, match.group(1), match.group(2))
        : new Verdict(Outcome.THREW, thrown);
  }

  private static Verdict comparison(Throwable thrown, String expected, String actual) {
    return new Verdict(Outcome.THREW, thrown, String.valueOf(expected), String.valueOf(actual));
  }
}
