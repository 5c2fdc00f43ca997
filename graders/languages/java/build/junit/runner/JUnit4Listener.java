package katabook.junit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import katabook.agent.Verdict;
import org.junit.AssumptionViolatedException;
import org.junit.ComparisonFailure;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.TestTimedOutException;

/** Hears how one test went. */
final class JUnit4Listener extends RunListener {
  private static final Pattern COMPARISON =
      Pattern.compile("expected:<(.*?)> but was:<(.*)>$", Pattern.DOTALL);

  private final Description wanted;
  private final Verdict verdict = new Verdict();

  JUnit4Listener(Description wanted) {
    this.wanted = wanted;
  }

  @Override
  public void testFinished(Description description) {
    verdict.finished |= description.equals(wanted);
  }

  @Override
  public void testFailure(Failure report) {
    if (verdict.failure != null || !concerns(report.getDescription())) return;
    verdict.failure = report.getException();
  }

  @Override
  public void testAssumptionFailure(Failure report) {
    if (concerns(report.getDescription())) verdict.skip = report.getException();
  }

  @Override
  public void testIgnored(Description description) {
    if (!concerns(description)) return;
    verdict.skip = new AssumptionViolatedException("It is marked @Ignore.");
  }

  /** A runner that cannot be filtered runs the other tests too. */
  private boolean concerns(Description description) {
    return description.equals(wanted) || description.getMethodName() == null;
  }

  Verdict run(Runner runner) {
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(this);
    runner.run(notifier);
    verdict.timedOut = verdict.failure instanceof TestTimedOutException;
    if (verdict.failure instanceof ComparisonFailure texts) {
      verdict.compared(texts.getExpected(), texts.getActual());
    } else if (verdict.failure instanceof junit.framework.ComparisonFailure texts) {
      verdict.compared(texts.getExpected(), texts.getActual());
    } else if (verdict.failure instanceof AssertionError failed) {
      Matcher match = COMPARISON.matcher(String.valueOf(failed.getMessage()));
      if (match.find()) verdict.compared(match.group(1), match.group(2));
    }
    return verdict;
  }
}
