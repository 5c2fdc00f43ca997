import java.util.Stack;

public class WordScramble {
    public static String encode(String message) {
        StringBuilder encoded = new StringBuilder();
        Stack<Character> stack = new Stack<>();
        for (char symbol : message.toCharArray()) {
            if (symbol != '2') {
                stack.push(symbol);
                continue;
            }
            String consonants = "";
            String vowel = "";
            for (char top = stack.pop(); top != '1'; top = stack.pop()) {
                if ("aeiou".indexOf(top) >= 0) {
                    vowel += top;
                } else {
                    consonants = top + consonants;
                }
            }
            encoded.append(consonants).append(vowel);
        }
        return encoded.toString();
    }
}
