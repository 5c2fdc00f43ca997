import lab.Clock;

public class Decay {
    /** The kilograms left after some steps, each of which ticks the clock. */
    public static double remaining(double mass, double rate, int steps) {
        for (int i = 0; i < steps; i++) {
            mass -= mass * rate;
            Clock.tick();
        }
        return (float) mass;
    }

    public static void main(String[] args) {
        double left = remaining(Double.parseDouble(args[0]), 0.1, Integer.parseInt(args[1]));
        System.out.printf("%.4e kg after %d ticks%n", left, Clock.ticks());
    }
}
