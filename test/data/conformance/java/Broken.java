public class Broken {
    public static int answer() {
        return 6 * ; // breaks here
    }
}
