public class Faulty {
    static int limit = fail();

    static int fail() {
        throw new IllegalStateException("bad start"); // fails to load here
    }

    public static int one() { return 1; }
    public static int two() { return 2; }
}
