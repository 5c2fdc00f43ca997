public class Main {
    public static String whose() { return "the student's"; }
}
