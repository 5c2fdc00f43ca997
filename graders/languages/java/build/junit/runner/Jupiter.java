package katabook.junit;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import katabook.agent.Framework;
import katabook.agent.Verdict;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5 and later. A test's key is JUnit's unique id. */
public final class Jupiter implements Framework {
  /** Held, because the JDK forgets the level of a logger that nobody holds. */
  private static final Logger LOG = Logger.getLogger("org.junit");

  /** A class's name in a unique id: alone, among a method's parameters, or in an array's name. */
  private static final Pattern CLASS_NAME =
      Pattern.compile(
          "(?<=^|[( ]|\\[L)(?:\\p{javaJavaIdentifierPart}+\\.)+(\\p{javaJavaIdentifierPart}+)");

  private final Launcher launcher =
      LauncherFactory.create(
          LauncherConfig.builder()
              .enableTestEngineAutoRegistration(false)
              .enableTestExecutionListenerAutoRegistration(false)
              .addTestEngines(new JupiterTestEngine())
              .build());

  /** Only for warming up. */
  static final class Sample {
    @BeforeEach
    void setsUp() {}

    @org.junit.jupiter.api.Test
    void fails() {
      Assertions.assertEquals(1, 2);
    }
  }

  @Override
  public void warmUp(List<?> uses) throws ClassNotFoundException {
    LOG.setLevel(Level.OFF);
    run(Sample.class, sampleId("Jupiter$Sample]/[method:fails()"));
    if (uses.contains(OWN_JVM)) {
      // Starting the clock beside a running test would shift the identity hashes that it gets.
      TestClock.nanoTime();
      TestClock.stop();
    }
    if (!uses.contains("params")) return;
    String row = "passes(int, java.lang.String)]/[test-template-invocation:#1";
    run(
        Class.forName("katabook.junit.ParamsSample"),
        sampleId("ParamsSample]/[test-template:" + row));
  }

  @Override
  public List<Runnable> falseAssertions() {
    return List.of(
        () -> Assertions.assertEquals(1, 2),
        () -> Assertions.assertNotEquals(1, 1),
        () -> Assertions.assertTrue(false),
        () -> Assertions.assertFalse(true),
        () -> Assertions.assertNull(""),
        () -> Assertions.assertNotNull(null),
        () -> Assertions.assertSame("a", "b"),
        () -> Assertions.assertArrayEquals(new int[] {1}, new int[] {2}),
        () -> Assertions.assertIterableEquals(List.of(1), List.of(2)),
        () -> Assertions.assertThrows(Exception.class, () -> {}),
        () -> Assertions.assertAll(() -> Assertions.fail("")));
  }

  /**
   * Parameterized and dynamic tests show only in a run, so it makes one in which no test has a
   * body.
   */
  @Override
  public List<Test> list(Class<?> type) throws InvocationTargetException {
    Thread thread = Thread.currentThread();
    ClassLoader loader = thread.getContextClassLoader();
    JupiterListing listing = new JupiterListing();
    try {
      thread.setContextClassLoader(JupiterDryRun.announcedBy(loader));
      launcher.execute(request(DiscoverySelectors.selectClass(type), true), listing);
    } catch (JUnitException unusable) {
      throw new InvocationTargetException(unusable);
    } finally {
      thread.setContextClassLoader(loader);
      TestClock.stop();
    }
    return listing.tests();
  }

  @Override
  public Verdict run(Class<?> type, String key) {
    UniqueId id = relocated(UniqueId.parse(key), type.getClassLoader());
    JupiterListener listener = new JupiterListener(id.toString());
    try {
      launcher.execute(request(DiscoverySelectors.selectUniqueId(id), false), listener);
      return listener.verdict();
    } catch (JUnitException notDiscovered) {
      return new Verdict();
    } finally {
      TestClock.stop();
    }
  }

  private static LauncherDiscoveryRequest request(DiscoverySelector selector, boolean isDry) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(selector)
        .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "" + isDry)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .build();
  }

  /**
   * The id for this build, in which a repair of packaging may have put classes in another package.
   */
  private static UniqueId relocated(UniqueId listed, ClassLoader loader) {
    UniqueId id = null;
    for (UniqueId.Segment segment : listed.getSegments()) {
      Matcher names = CLASS_NAME.matcher(segment.getValue());
      String value = names.replaceAll(name -> Matcher.quoteReplacement(nameIn(loader, name)));
      String type = segment.getType();
      id = id == null ? UniqueId.root(type, value) : id.append(type, value);
    }
    return id;
  }

  private static String nameIn(ClassLoader loader, MatchResult name) {
    try {
      return Class.forName(name.group(), false, loader).getName();
    } catch (ClassNotFoundException absent) {
      return name.group(1);
    }
  }

  private static String sampleId(String rest) {
    return "[engine:junit-jupiter]/[class:katabook.junit." + rest + "]";
  }
}
