public class Agent {
    public static String whose() { return "the student's"; }
}
