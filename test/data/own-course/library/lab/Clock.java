package lab;

/** The simulation's one clock. Its time is static, so it must start again for each part. */
public final class Clock {
    private static int ticks;

    public static void tick() {
        ticks++;
    }

    public static int ticks() {
        return ticks;
    }
}
