import java.util.*;

class WordScramble {
    static String encode(String message) {
        Stack<String> stack = new Stack<String>();
        for (int i = 0; i < message.length(); i++) {
            String symbol = message.substring(i, i + 1);
            if (symbol.equals("2")) {
                String right = stack.pop();
                String vowel = stack.pop();
                String left = stack.pop();
                stack.pop();
                stack.push(left + right + vowel);
            } else {
                stack.push(symbol);
            }
        }
        return stack.peek();
    }

    public static void main(String[] args) {
        System.out.print("Message: ");
        System.out.println(encode(new Scanner(System.in).nextLine()));
    }
}
