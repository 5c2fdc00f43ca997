package katabook.junit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import katabook.agent.Framework.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Gathers a class's tests from a dry run. */
final class JupiterListing implements TestExecutionListener {
  private final Set<TestIdentifier> disabled = new HashSet<>();
  private final Set<TestIdentifier> aborted = new HashSet<>();
  private final List<Test> tests = new ArrayList<>();
  private TestPlan plan;
  private Throwable failure;

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    disabled.add(node);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    if (node.isTest()) return;
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) aborted.add(node);
    else if (failure == null) failure = result.getThrowable().orElse(null);
  }

  /** Throws what a container threw, since the tests in it are then unknown. */
  List<Test> tests() throws InvocationTargetException {
    if (failure != null) throw new InvocationTargetException(failure);
    for (TestIdentifier engine : plan.getRoots()) {
      for (TestIdentifier type : plan.getChildren(engine)) {
        for (TestIdentifier child : plan.getChildren(type)) collect(child, "", null);
      }
    }
    return tests;
  }

  private void collect(TestIdentifier node, String prefix, MethodSource enclosing) {
    MethodSource method = enclosing;
    if (method == null && node.getSource().orElse(null) instanceof MethodSource own) method = own;
    String name = node.getDisplayName();
    if (enclosing == null && method != null && name.startsWith(method.getMethodName() + "(")) {
      name = method.getMethodName();
    }
    Set<TestIdentifier> children = plan.getChildren(node);
    for (TestIdentifier child : children) collect(child, prefix + name + " ", method);

    // A parameterized test that was skipped has no rows, and is listed as one test.
    boolean wasSkipped = isWithin(node, disabled) || isWithin(node, aborted);
    if (method == null || !(node.isTest() || (children.isEmpty() && wasSkipped))) return;
    String key = node.getUniqueId();
    boolean isOff = isWithin(node, disabled);
    tests.add(new Test(key, prefix + name, method.getClassName(), method.getMethodName(), isOff));
  }

  private boolean isWithin(TestIdentifier node, Set<TestIdentifier> some) {
    return some.contains(node) || plan.getParent(node).map(up -> isWithin(up, some)).orElse(false);
  }
}
