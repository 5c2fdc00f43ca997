import java.util.Stack;

/** Scrambles a message by moving each group's vowel behind the group's two parts. */
public class WordScramble {
    public static String encode(String message) {
        throw new UnsupportedOperationException("Write encode");
    }

    // Change this as you like: what it prints is not marked.
    public static void main(String[] args) {
        System.out.println(encode("1cat2")); // cta
        System.out.println(encode("11top2e1cat22")); // tpoctae
    }
}
