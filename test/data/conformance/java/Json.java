public class Json {
    public static String whose() { return "the student's"; }
}
