public class Rotator {
    public static void rotate(int[] items, int steps) {
        int[] before = items.clone();
        for (int i = 0; i < items.length; i++) items[(i + steps) % items.length] = before[i];
    }
}
