public class Session {
    public static String whose() { return "the student's"; }
}
