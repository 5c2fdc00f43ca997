package katabook.agent;

import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One generation of JUnit. Its classes are loaded once, and only in a process that holds a suite.
 */
public interface Framework {
  /** Among the `uses` where the JVM runs only one test. */
  String OWN_JVM = "own-jvm";

  /**
   * @param key Finds it again, in any process and whatever package the class has there.
   * @param owner The binary name of its class, which may be nested in the one that was listed.
   */
  record Test(String key, String name, String owner, String method, boolean disabled) {}

  /** The runners for a plan's `uses`, by their names there. */
  static Map<String, Framework> warmedUp(List<?> uses) throws ReflectiveOperationException {
    Map<String, Framework> runners = new LinkedHashMap<>();
    if (uses.contains("mockito") && uses.contains(OWN_JVM)) warmUpMockito();
    for (Object use : uses) {
      String name = Map.of("junit4", "JUnit4", "jupiter", "Jupiter").get(use);
      if (name == null) continue;
      Class<?> type = Class.forName("katabook.junit." + name);
      runners.put((String) use, (Framework) type.getConstructor().newInstance());
      runners.get(use).warmUp(uses);
      runners.get(use).canFail();
    }
    return runners;
  }

  /** Its first mock takes longer than most limits allow. */
  private static void warmUpMockito() {
    try {
      Class<?> mockito = Class.forName("org.mockito.Mockito");
      Object mock = mockito.getMethod("mock", Class.class).invoke(null, Sample.class);
      ((Sample) mock).size();
    } catch (ReflectiveOperationException | LinkageError unusable) {
      // A test that needs Mockito meets the same error, and shows it.
    }
  }

  /** For Mockito to mock. */
  abstract class Sample {
    protected Sample() {}

    public int size() {
      return 1;
    }
  }

  /** Runs once, while a class archive is made, so that it holds what the runners load. */
  static void main(String[] uses) throws ReflectiveOperationException {
    warmedUp(List.of(uses));
  }

  /** Runs sample tests, so that loading JUnit is not charged to the first real one. */
  void warmUp(List<?> uses) throws ReflectiveOperationException;

  /** Empty for a class that is not this framework's. */
  List<Test> list(Class<?> type) throws InvocationTargetException;

  Verdict run(Class<?> type, String key);

  /** One for each kind of assertion, with arguments that must make it fail. */
  List<Runnable> falseAssertions();

  /** Trying them also loads their classes, after which no code can define others in their place. */
  default boolean canFail() {
    for (Runnable assertion : falseAssertions()) {
      try {
        assertion.run();
        return false;
      } catch (AssertionError asItShould) {
        continue;
      }
    }
    return true;
  }
}
