import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

public class Dice {
    public static double shared() { return Math.random(); }
    public static double own() { return new Random().nextDouble(); }
    public static double fromClock() { return new Random(System.currentTimeMillis()).nextDouble(); }
    public static double fromConstant() { return new Random(42).nextDouble(); }

    public static List<String> everySource() {
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
        Collections.shuffle(cards);
        return List.of("" + shared(), "" + own(), "" + fromClock(), "" + cards, "" + UUID.randomUUID(),
            "" + new SecureRandom().nextLong(), "" + ThreadLocalRandom.current().nextLong());
    }
}
