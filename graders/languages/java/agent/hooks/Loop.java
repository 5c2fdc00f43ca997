package katabook.agent.hooks;

/** One run of one loop, in a build with the probe `loops`. */
public final class Loop {
  private static final long MILLISECOND = 1_000_000;
  private static final long REPORT_NANOS = 50 * MILLISECOND;

  /** A fast loop looks at the clock once in up to this many turns. */
  private static final int LONGEST_STRIDE = 4096;

  private final int line;
  private final long since = System.nanoTime();
  private long looked = since;
  private long reported = since;
  private int stride = 1;
  private int left = 2;

  public Loop(int line) {
    this.line = line;
  }

  public void turn() {
    if (--left == 0) look();
  }

  private void look() {
    long now = System.nanoTime();
    left = stride = now - looked < MILLISECOND ? Math.min(8 * stride, LONGEST_STRIDE) : 1;
    looked = now;
    if (now - reported < REPORT_NANOS) return;
    reported = now;
    Host.current().looping(line, (now - since) / MILLISECOND);
  }
}
