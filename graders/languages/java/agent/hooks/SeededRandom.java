package katabook.agent.hooks;

import java.util.Random;

/** Stands in for Random, in `new` and as a superclass. */
public class SeededRandom extends Random {
  private static final long serialVersionUID = 1;

  public SeededRandom() {
    super(Chance.nextSeed());
  }

  /** Random's constructor hands the seed to `setSeed`. */
  public SeededRandom(long seed) {
    super(seed);
  }

  @Override
  public synchronized void setSeed(long seed) {
    super.setSeed(Chance.unlessFromClock(seed));
  }
}
