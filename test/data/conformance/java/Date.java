public class Date {
    public static String now() { return "the student's"; }
}
