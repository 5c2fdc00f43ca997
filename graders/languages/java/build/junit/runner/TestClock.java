package katabook.junit;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * The clock of JUnit's timeouts: see test-clock.ts. It runs while the test computes or sleeps,
 * and stands still while the test waits for a processor.
 */
public final class TestClock implements Runnable {
  private static final long TICK_NANOS = 4_000_000;

  private static TestClock current;

  private final ThreadMXBean meter = ManagementFactory.getThreadMXBean();
  private final ThreadGroup group = Thread.currentThread().getThreadGroup();
  private final Thread ticker = new Thread(this, "katabook-test-clock");

  /** By id: hashing a thread at a tick would shift the identity hashes that the test gets. */
  private final Set<Long> timekeepers = ConcurrentHashMap.newKeySet();

  private Map<Long, Long> cpuByThread;
  private boolean wasBusy = true;
  private long readAt;
  private long elapsed;
  private volatile boolean stopped;

  public static long nanoTime() {
    return started().read();
  }

  public static long currentTimeMillis() {
    return TimeUnit.NANOSECONDS.toMillis(nanoTime());
  }

  public static Object get(Future<?> future, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    long start = nanoTime();
    for (long left = unit.toNanos(timeout); ; ) {
      try {
        return future.get(Math.max(left, TICK_NANOS), TimeUnit.NANOSECONDS);
      } catch (TimeoutException onTheWall) {
        left = unit.toNanos(timeout) - (nanoTime() - start);
        if (left <= 0) throw onTheWall;
      }
    }
  }

  public static ScheduledFuture<?> schedule(
      ScheduledExecutorService executor, Runnable task, long delay, TimeUnit unit) {
    TestClock clock = started();
    AtomicBoolean done = new AtomicBoolean();
    long start = clock.read();
    Runnable check =
        () -> {
          clock.timekeepers.add(idOf(Thread.currentThread()));
          if (clock.read() - start >= unit.toNanos(delay) && !done.getAndSet(true)) task.run();
        };
    long first = unit.toNanos(delay);
    return executor.scheduleWithFixedDelay(check, first, TICK_NANOS, TimeUnit.NANOSECONDS);
  }

  /** At the end of a test, so that its thread does not cost the process. */
  static synchronized void stop() {
    if (current == null) return;
    current.stopped = true;
    LockSupport.unpark(current.ticker);
    try {
      Thread.interrupted();
      current.ticker.join();
    } catch (InterruptedException byStudentCode) {
      // It ends in a moment anyway.
    }
    current = null;
  }

  private static synchronized TestClock started() {
    if (current == null) {
      current = new TestClock();
      current.timekeepers.add(idOf(current.ticker));
      current.ticker.setDaemon(true);
      current.ticker.start();
    }
    return current;
  }

  @Override
  public void run() {
    while (!stopped) {
      read();
      Thread.interrupted();
      LockSupport.parkNanos(TICK_NANOS);
    }
  }

  // Its successor, threadId(), is not in Java 17.
  @SuppressWarnings("deprecation")
  private static long idOf(Thread thread) {
    return thread.getId();
  }

  private synchronized long read() {
    Thread[] threads = new Thread[group.activeCount() + 16];
    Map<Long, Long> cpuNow = new HashMap<>();
    boolean isBusy = false;
    long mostCpu = 0;
    for (int i = group.enumerate(threads) - 1; i >= 0; i--) {
      Thread thread = threads[i];
      long id = idOf(thread);
      if (timekeepers.contains(id)) continue;
      long cpu = meter.getThreadCpuTime(id);
      cpuNow.put(id, cpu);
      if (cpuByThread != null)
        mostCpu = Math.max(mostCpu, cpu - cpuByThread.getOrDefault(id, 0L));
      isBusy |= thread.getState() == Thread.State.RUNNABLE;
    }
    long now = System.nanoTime();
    elapsed += isBusy || wasBusy ? mostCpu : now - readAt;
    cpuByThread = cpuNow;
    wasBusy = isBusy;
    readAt = now;
    return elapsed;
  }
}
