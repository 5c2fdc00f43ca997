package katabook.agent;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** What ordinary code changes in the JVM itself, where a new class loader does not help. */
final class SharedState {
  private final Properties properties = (Properties) System.getProperties().clone();
  private final Locale locale = Locale.getDefault();
  private final ThreadGroup everything = Thread.currentThread().getThreadGroup().getParent();
  private final List<Thread> ownThreads = threadsOf(everything);

  void restore() {
    System.setProperties((Properties) properties.clone());
    Locale.setDefault(locale);
    TimeZone.setDefault(null);
    Thread.setDefaultUncaughtExceptionHandler(null);
    System.setIn(new Keyboard());
    System.setOut(new PrintStream(Screen.output(), false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(Screen.errors(), false, StandardCharsets.UTF_8));
  }

  boolean hasNewThreads() {
    for (Thread thread : threadsOf(everything)) {
      if (!ownThreads.contains(thread) && !isIdlePoolThread(thread) && !isDisposer(thread))
        return true;
    }
    return false;
  }

  /** A parallel stream leaves these behind, and they hold nothing of the student's. */
  private static boolean isIdlePoolThread(Thread thread) {
    return thread instanceof ForkJoinWorkerThread worker
        && worker.getPool() == ForkJoinPool.commonPool()
        && worker.getPool().isQuiescent();
  }

  /** The first picture that is drawn or read starts this one, which only frees native memory. */
  private boolean isDisposer(Thread thread) {
    return thread.getThreadGroup() == everything && thread.getName().equals("Java2D Disposer");
  }

  static List<Thread> threadsOf(ThreadGroup group) {
    Thread[] threads = new Thread[group.activeCount() + 16];
    return Arrays.asList(threads).subList(0, group.enumerate(threads));
  }
}
