package katabook.agent;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * On Windows, measures this process and its descendants for the grader (see windows/meter.ts), and
 * ends them with it. Memory is the heap's, which the JVM caps, as it does direct buffers.
 */
final class Meter implements Runnable {
  private static final String PIPE = System.getenv("KATABOOK_METER");

  /** Listing the machine's processes is charged to the student, so it gets this share of time. */
  private static final int LISTING_SHARE = 50;

  private static final int KILL_ROUNDS = 20;

  /** With the CPU time of each. One whose parent has ended can be found only from here. */
  private static final Map<ProcessHandle, Long> DESCENDANTS = new HashMap<>();

  private final RandomAccessFile pipe = new RandomAccessFile(PIPE, "rw");
  private final byte[] question = new byte[64];
  private long nextListing = System.nanoTime();

  private Meter() throws IOException {}

  static void start() throws IOException {
    if (PIPE == null) return;
    Meter meter = new Meter();
    // The first reading takes identity hashes, which must not happen while the code runs.
    meter.reading();
    Thread thread = new Thread(meter, "katabook-meter");
    thread.setDaemon(true);
    thread.start();
  }

  /** Ends the JVM, with the descendants that Windows would leave running. */
  static void halt() {
    try {
      if (PIPE != null && Loader.mayStartProcesses()) killDescendants();
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  @Override
  public void run() {
    try {
      while (pipe.read(question) > 0) answer();
    } catch (IOException graderIsGone) {
      // The same as the end of the pipe.
    } finally {
      halt();
    }
  }

  private void answer() throws IOException {
    while (true) {
      try {
        pipe.writeBytes(reading());
        return;
      } catch (OutOfMemoryError ofTheStudentsCode) {
        Thread.yield();
      }
    }
  }

  private String reading() {
    long start = System.nanoTime();
    if (Loader.mayStartProcesses() && start - nextListing > 0) {
      listDescendants();
      nextListing = start + LISTING_SHARE * (System.nanoTime() - start);
    }
    long cpu = cpuOf(ProcessHandle.current());
    int children = 0;
    synchronized (DESCENDANTS) {
      for (Map.Entry<ProcessHandle, Long> child : DESCENDANTS.entrySet()) {
        if (child.getKey().isAlive()) {
          children++;
          child.setValue(Math.max(child.getValue(), cpuOf(child.getKey())));
        }
        cpu += child.getValue();
      }
    }
    long heap = Runtime.getRuntime().totalMemory();
    int threads = Thread.activeCount() + children;
    return cpu + " " + heap + " 0 " + (1 + children) + " " + threads + "\n";
  }

  private static long cpuOf(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
  }

  private static void listDescendants() {
    synchronized (DESCENDANTS) {
      for (ProcessHandle found : ProcessHandle.current().descendants().toList()) {
        // Windows gives each child a host for its console, which ends with it.
        boolean isConsole = found.info().command().orElse("").endsWith("\\conhost.exe");
        if (!isConsole) DESCENDANTS.putIfAbsent(found, 0L);
      }
    }
  }

  private static void killDescendants() {
    synchronized (DESCENDANTS) {
      boolean wasAnyAlive = true;
      for (int round = 0; wasAnyAlive && round < KILL_ROUNDS; round++) {
        listDescendants();
        wasAnyAlive = false;
        for (ProcessHandle child : DESCENDANTS.keySet()) wasAnyAlive |= child.destroyForcibly();
      }
    }
  }
}
