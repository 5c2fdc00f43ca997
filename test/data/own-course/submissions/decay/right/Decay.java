import java.util.stream.IntStream;
import lab.*;

class Decay {
    static double remaining(double mass, double rate, long steps) {
        IntStream.range(0, (int) steps).forEach(step -> Clock.tick());
        return mass * Math.pow(1 - rate, steps);
    }

    public static void main(String[] args) {
        double left = remaining(Double.valueOf(args[0]), 0.1, Long.valueOf(args[1]));
        System.out.println(left + " kg after " + Clock.ticks() + " ticks");
    }
}
