package katabook.agent;

import java.lang.reflect.InvocationTargetException;
import java.util.List;

/**
 * One generation of JUnit. Its classes are loaded once, and only in a process that holds a suite.
 */
public interface Framework {
  /** Among the `uses` where the JVM runs only one test. */
  String OWN_JVM = "own-jvm";

  /**
   * @param key Finds it again, in any process and whatever package the class has there.
   * @param owner The class that it runs in, which may be nested in the one that was listed.
   */
  record Test(String key, String name, Class<?> owner, String method, boolean disabled) {}

  enum Outcome {
    PASSED,
    THREW,
    TIMED_OUT,
    SKIPPED,
    ABSENT
  }

  /** `expected` and `actual` are null unless an assertion compared two values. */
  record Verdict(Outcome outcome, Throwable thrown, String expected, String actual) {
    public Verdict(Outcome outcome, Throwable thrown) {
      this(outcome, thrown, null, null);
    }
  }

  /** The runner for one of a plan's `uses`, or null for one that has none. */
  static Framework warmedUp(Object use, List<?> uses) throws ReflectiveOperationException {
    String name = use.equals("junit4") ? "JUnit4" : use.equals("jupiter") ? "Jupiter" : null;
    if (name == null) return null;
    Framework runner =
        (Framework) Class.forName("katabook.junit." + name).getConstructor().newInstance();
    runner.warmUp(uses);
    return runner;
  }

  /** Runs sample tests, so that loading JUnit is not charged to the first real one. */
  void warmUp(List<?> uses) throws ReflectiveOperationException;

  /** Empty for a class that is not this framework's. */
  List<Test> list(Class<?> type) throws InvocationTargetException;

  Verdict run(Class<?> type, String key);
}
