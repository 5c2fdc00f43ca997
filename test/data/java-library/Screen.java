import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** Holds on to standard output from the moment that it is loaded. */
public final class Screen {
  private static final PrintWriter OUT =
      new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), true);

  public static void printf(String format, Object... values) {
    OUT.printf(format, values);
  }

  public static void close() {
    OUT.close();
  }
}
