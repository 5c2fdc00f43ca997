import java.util.Arrays;

public class Compactor {
    public static void compact(int[] items) {
        int[] kept = Arrays.stream(items).filter(item -> item != 0).toArray();
        System.out.println("kept " + kept.length);
        Arrays.fill(items, 0);
        System.arraycopy(kept, 0, items, 0, kept.length);
    }
}
