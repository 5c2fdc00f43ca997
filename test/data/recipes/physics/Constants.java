package physics;

public class Constants {
    public static double gravitation() {
        return 6.674e-11;
    }
}
