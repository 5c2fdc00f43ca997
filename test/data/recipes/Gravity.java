import physics.Constants;

public class Gravity {
    public static double force(double mass1, double mass2, double distance) {
        return Constants.gravitation() * mass1 * mass2 / (distance * distance);
    }
}
