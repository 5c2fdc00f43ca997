import java.io.BufferedInputStream;
import java.util.Scanner;

/** Holds on to standard input from the moment that it is loaded. */
public final class Keys {
  private static final Scanner SCANNER = new Scanner(new BufferedInputStream(System.in), "UTF-8");

  public static boolean isEmpty() {
    return !SCANNER.hasNext();
  }

  public static double readDouble() {
    return SCANNER.nextDouble();
  }
}
