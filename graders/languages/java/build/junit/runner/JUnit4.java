package katabook.junit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import junit.framework.TestCase;
import katabook.agent.Framework;
import katabook.agent.Verdict;
import org.hamcrest.MatcherAssert;
import org.junit.Assert;
import org.junit.Before;
import org.junit.Ignore;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;

/** JUnit 4, which also runs the `TestCase` classes of JUnit 3. */
public final class JUnit4 implements Framework {
  /** What JUnit calls the one test that it reports for a class that it cannot run. */
  private static final String UNRUNNABLE = "initializationError";

  /**
   * @param key A parameterized test's name may show the student's objects, so this counts instead.
   * @param twins How many equal descriptions come before it, as for two rows with the same `{0}`.
   */
  private record Leaf(String key, String method, Description description, int twins) {}

  /** Only for warming up. */
  public static final class Sample {
    @Before
    public void setsUp() {}

    @org.junit.Test(timeout = 60_000)
    public void fails() {
      Assert.assertEquals(1, 2);
    }
  }

  @Override
  public void warmUp(List<?> uses) throws InvocationTargetException {
    for (Test test : list(Sample.class)) run(Sample.class, test.key());
  }

  @Override
  public List<Runnable> falseAssertions() {
    return List.of(
        () -> Assert.assertEquals(1, 2),
        () -> Assert.assertTrue(false),
        () -> Assert.assertArrayEquals(new int[] {1}, new int[] {2}),
        () -> Assert.assertArrayEquals(new double[] {1}, new double[] {2}, 0),
        () -> MatcherAssert.assertThat("", false),
        () -> TestCase.assertEquals(1, 2));
  }

  @Override
  public List<Test> list(Class<?> type) throws InvocationTargetException {
    if (!holdsTests(type)) return List.of();
    Runner runner = Request.aClass(type).getRunner();
    List<Test> tests = new ArrayList<>();
    for (Leaf leaf : leavesOf(runner)) {
      Description description = leaf.description();
      if (leaf.method().equals(UNRUNNABLE)) {
        throw new InvocationTargetException(runOnly(runner, leaf).failure);
      }
      Class<?> owner = ownerOf(description, type);
      String name = description.getMethodName() == null ? "(all)" : description.getMethodName();
      boolean ignored =
          description.getAnnotation(Ignore.class) != null
              || owner.isAnnotationPresent(Ignore.class);
      String prefix = owner == type ? "" : owner.getSimpleName() + " ";
      tests.add(new Test(leaf.key(), prefix + name, owner.getName(), leaf.method(), ignored));
    }
    return tests;
  }

  @Override
  public Verdict run(Class<?> type, String key) {
    Runner runner = Request.aClass(type).getRunner();
    List<Leaf> leaves = leavesOf(runner);
    for (Leaf leaf : leaves) {
      if (leaf.key().equals(key)) return runOnly(runner, leaf);
    }
    for (Leaf leaf : leaves) {
      if (!leaf.method().equals(UNRUNNABLE)) continue;
      Verdict why = runOnly(runner, leaf);
      if (why.failure != null) return why;
    }
    return new Verdict();
  }

  /** JUnit 4.12's own answer would look in JUnit's class loader. */
  private static Class<?> ownerOf(Description description, Class<?> listed) {
    try {
      return Class.forName(description.getClassName(), false, listed.getClassLoader());
    } catch (ClassNotFoundException namedFreely) {
      return listed;
    }
  }

  private static Verdict runOnly(Runner runner, Leaf leaf) {
    try {
      new Only(leaf.description(), leaf.twins()).apply(runner);
      return new JUnit4Listener(leaf.description()).run(runner);
    } catch (NoTestsRemainException gone) {
      return new Verdict();
    } finally {
      TestClock.stop();
    }
  }

  private static List<Leaf> leavesOf(Runner runner) {
    List<Leaf> leaves = new ArrayList<>();
    collect(runner.getDescription(), new HashMap<>(), leaves);
    return leaves;
  }

  private static void collect(Description node, Map<Object, Integer> seen, List<Leaf> leaves) {
    for (Description child : node.getChildren()) collect(child, seen, leaves);
    if (!node.getChildren().isEmpty()) return;
    String name = node.getMethodName() == null ? "" : node.getMethodName();
    int end = 0;
    while (end < name.length() && Character.isJavaIdentifierPart(name.charAt(end))) end++;
    String method = name.substring(0, end);
    String stem =
        node.getClassName().substring(node.getClassName().lastIndexOf('.') + 1) + " " + method;
    int twins = seen.merge(node, 1, Integer::sum) - 1;
    leaves.add(new Leaf(stem + " " + seen.merge(stem, 1, Integer::sum), method, node, twins));
  }

  private static boolean holdsTests(Class<?> type) {
    RunWith runWith = type.getAnnotation(RunWith.class);
    // The class that gathers nested ones with `Enclosed` is often abstract.
    boolean gathers = runWith != null && runWith.value().getSimpleName().equals("Enclosed");
    if (Modifier.isAbstract(type.getModifiers())) return gathers;
    if (runWith != null) return true;
    // A class may extend TestCase only to use its assertions.
    boolean isOld = TestCase.class.isAssignableFrom(type);
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.isAnnotationPresent(org.junit.Test.class)) return true;
        if (isOld && method.getName().matches("test.*|suite")) return true;
      }
    }
    return false;
  }

  private static final class Only extends Filter {
    private final Description wanted;
    private int twinsToPass;

    Only(Description wanted, int twinsToPass) {
      this.wanted = wanted;
      this.twinsToPass = twinsToPass;
    }

    @Override
    public boolean shouldRun(Description node) {
      return node.isTest() ? node.equals(wanted) && twinsToPass-- == 0 : holdsIt(node);
    }

    private boolean holdsIt(Description node) {
      for (Description child : node.getChildren()) {
        if (holdsIt(child)) return true;
      }
      return node.equals(wanted);
    }

    @Override
    public String describe() {
      return wanted.getDisplayName();
    }
  }
}
