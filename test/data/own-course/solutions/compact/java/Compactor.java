public class Compactor {
    /** Moves the zeros to the end, and keeps the order of the rest. */
    public static void compact(int[] items) {
        int kept = 0;
        for (int item : items) if (item != 0) items[kept++] = item;
        while (kept < items.length) items[kept++] = 0;
    }
}
