package katabook.agent.hooks;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** Stands in for the JDK's unseeded sources of chance. */
public final class Chance {
  private static final long SLACK_MILLIS = 2000;

  public static double random() {
    return Host.current().random.nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, Host.current().random);
  }

  public static UUID randomUUID() {
    Random random = Host.current().random;
    long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
    return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE);
  }

  public static RandomGenerator getDefault() {
    return new SeededRandom();
  }

  public static RandomGenerator of(String algorithm) {
    return create(RandomGeneratorFactory.of(algorithm));
  }

  public static RandomGenerator create(RandomGeneratorFactory<?> factory) {
    return factory.name().equals("SecureRandom") ? getInstanceStrong() : factory.create(nextSeed());
  }

  public static SecureRandom getInstanceStrong() {
    return new SeededSecureRandom();
  }

  public static SplittableRandom newSplittableRandom() {
    return new SplittableRandom(nextSeed());
  }

  public static SplittableRandom newSplittableRandom(long seed) {
    return new SplittableRandom(unlessFromClock(seed));
  }

  public static long nextSeed() {
    return Host.current().nextSeed();
  }

  /** Stands in for a clock that is read in the very expression that seeds a generator. */
  public static long clockForSeed() {
    return nextSeed() >>> 1;
  }

  /** A seed that looks like a reading of the clock since the last reset counts as no seed. */
  static long unlessFromClock(long seed) {
    long now = System.currentTimeMillis();
    long window = now - Host.current().startMillis + SLACK_MILLIS;
    boolean isMillis = isWithin(now - seed, window);
    boolean isSeconds = isWithin(now / 1000 - seed, window / 1000);
    // Small constants are common, and must never be taken for a clock that happens to be near them.
    boolean isLarge = Math.abs(seed) > 1 << 24;
    boolean isCutMillis = isLarge && isWithin((int) now - seed, window);
    boolean isNanos = seed != (int) seed && isWithin(System.nanoTime() - seed, window * 1_000_000);
    return isMillis || isSeconds || isCutMillis || isNanos ? nextSeed() : seed;
  }

  private static boolean isWithin(long age, long window) {
    return age >= -window && age <= window;
  }
}
