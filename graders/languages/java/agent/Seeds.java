package katabook.agent;

/**
 * The stream of seeds. SplitMix64 mixes them, as Random's first draws from near seeds are alike.
 */
final class Seeds {
  private long state;

  synchronized void restart(long seed) {
    state = mix(seed);
  }

  synchronized long next() {
    state += 0x9E3779B97F4A7C15L;
    return mix(state);
  }

  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}
