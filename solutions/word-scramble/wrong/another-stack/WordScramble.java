import java.util.ArrayDeque;

/** Scrambles a message by moving each group's vowel behind the group's two parts. */
public class WordScramble {
    private static final String VOWELS = "aeiou";

    /**
     * Consonants keep their order, so they go straight to the result. Only a vowel has to wait, on
     * the stack, until its group closes. One pass does it, whatever the shape of the message.
     */
    public static String encode(String message) {
        StringBuilder encoded = new StringBuilder();
        ArrayDeque<Character> waiting = new ArrayDeque<>();
        for (char symbol : message.toCharArray()) {
            if (VOWELS.indexOf(symbol) >= 0) {
                waiting.push(symbol);
            } else if (symbol == '2') {
                encoded.append(waiting.pop());
            } else if (symbol != '1') {
                encoded.append(symbol);
            }
        }
        return encoded.toString();
    }

    public static void main(String[] args) {
        String[] examples = {"1cat2", "11top2e1cat22", "111tom2op2it2", "11top2i1tom22"};
        System.out.println("message,returns");
        for (String message : examples) {
            System.out.println(message + "," + encode(message));
        }
    }
}
