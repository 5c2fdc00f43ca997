package lab.util;

import java.io.IOException;
import java.io.InputStream;
import java.util.Random;

/** Seeds itself from the clock, counts its rolls, and has a resource. */
public final class Dice {
  private static long seed = System.currentTimeMillis();
  private static final Random RANDOM = new Random(seed);
  public static int rolls;

  public static int roll(int sides) {
    rolls++;
    return RANDOM.nextInt(sides);
  }

  public static String maker() throws IOException {
    try (InputStream stream = Dice.class.getResourceAsStream("maker.txt")) {
      return new String(stream.readAllBytes());
    }
  }
}
