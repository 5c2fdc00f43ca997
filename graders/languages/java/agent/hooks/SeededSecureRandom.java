package katabook.agent.hooks;

import java.security.SecureRandom;
import java.util.Random;

/** Stands in for SecureRandom, all of whose draws come from `nextBytes`. */
public class SeededSecureRandom extends SecureRandom {
  private static final long serialVersionUID = 1;

  private final Random source = new Random(Chance.nextSeed());

  public SeededSecureRandom() {}

  /** A SecureRandom only adds such a seed to its own. */
  public SeededSecureRandom(byte[] seed) {}

  @Override
  public void nextBytes(byte[] bytes) {
    source.nextBytes(bytes);
  }

  @Override
  public byte[] generateSeed(int count) {
    byte[] bytes = new byte[count];
    nextBytes(bytes);
    return bytes;
  }
}
