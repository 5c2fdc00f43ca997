package katabook.agent.hooks;

import java.util.Random;

/** Takes the place of the JDK's class, which is final and cannot be seeded. */
public final class ThreadLocalRandom extends Random {
  private static final long serialVersionUID = 1;

  /** Each reset brings a new thread, and so a new generator. */
  private static final ThreadLocal<ThreadLocalRandom> CURRENT = new ThreadLocal<>();

  private final boolean seeded;

  private ThreadLocalRandom() {
    super(Chance.nextSeed());
    seeded = true;
  }

  public static ThreadLocalRandom current() {
    if (CURRENT.get() == null) CURRENT.set(new ThreadLocalRandom());
    return CURRENT.get();
  }

  @Override
  public synchronized void setSeed(long seed) {
    if (seeded) throw new UnsupportedOperationException();
    super.setSeed(seed);
  }
}
