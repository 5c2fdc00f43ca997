package katabook.agent.hooks;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Random;

/**
 * What the hooks need of the process that they run in. This class serves a child JVM, which has
 * real streams and a real exit. The agent installs a subclass for each part.
 */
public class Host {
  private static final String SEED_VARIABLE = "KATABOOK_SEED";

  private static volatile Host current =
      new Host(Long.parseLong(System.getenv().getOrDefault(SEED_VARIABLE, "0")));

  final long startMillis = System.currentTimeMillis();
  final Random random;
  private long state;

  protected Host(long seed) {
    state = mix(seed);
    random = new Random(mix(advance()));
  }

  public static Host current() {
    return current;
  }

  protected static void install(Host host) {
    current = host;
  }

  /** SplitMix64 mixes the seeds, as Random's first draws from near seeds are alike. */
  final long nextSeed() {
    return mix(advance());
  }

  private synchronized long advance() {
    return state += 0x9E3779B97F4A7C15L;
  }

  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  protected InputStream openInput() {
    return new FileInputStream(FileDescriptor.in);
  }

  protected OutputStream openOutput(FileDescriptor outOrErr) {
    return new FileOutputStream(outOrErr);
  }

  protected Process start(ProcessBuilder builder) throws IOException {
    builder.environment().put(SEED_VARIABLE, Long.toString(nextSeed()));
    try {
      return builder.start();
    } finally {
      builder.environment().remove(SEED_VARIABLE);
    }
  }

  protected void exit(int status) {
    System.exit(status);
  }

  protected void halt(int status) {
    Runtime.getRuntime().halt(status);
  }

  protected void addShutdownHook(Thread hook) {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  protected boolean removeShutdownHook(Thread hook) {
    return Runtime.getRuntime().removeShutdownHook(hook);
  }

  /** Gives what to throw where code that did not compile is reached. */
  protected Error reachCompileError(int error) {
    return new Error("This code did not compile.");
  }

  /** Takes a counter of a build for coverage. A child's are not counted. */
  protected void reach(int counter) {}

  /** The loop at this line of the calling code has been running for so long. */
  protected void looping(int line, long millis) {}
}
