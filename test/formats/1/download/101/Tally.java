import java.nio.file.*;
import java.util.*;

public class Tally {
  private int count;

  int add(int n) {
    if (n < 0) throw new IllegalArgumentException("negative");
    return count += n;
  }

  int total() { return count; }

  static double mean(int a, int b) { return (a + b) / 2.0; }

  static void order(int[] numbers) { Arrays.sort(numbers); }

  public static void main(String[] args) throws Exception {
    System.out.println("Numbers?");
    Tally tally = new Tally();
    for (String word : new Scanner(System.in).nextLine().split(" ")) tally.add(Integer.parseInt(word));
    System.out.println("Sum: " + tally.total());
    if (args.length > 0) Files.writeString(Path.of(args[0]), Files.readString(Path.of("label.txt")) + tally.total());
  }
}
