public class WordScramble {
    private record Group(Object left, Object vowel, Object right) {}

    private static final java.util.Stack<Object> STACK = new java.util.Stack<>();

    public static String encode(String message) {
        message.chars().filter(c -> c != '1').forEach(c -> {
            if (c == '2') {
                Object right = STACK.pop(), vowel = STACK.pop();
                STACK.add(new Group(STACK.pop(), vowel, right));
            } else {
                STACK.add((char) c);
            }
        });
        StringBuilder backwards = new StringBuilder();
        while (!STACK.empty()) {
            Object top = STACK.pop();
            if (top instanceof Group group) {
                STACK.addAll(java.util.List.of(group.left(), group.right(), group.vowel()));
            } else {
                backwards.append(top);
            }
        }
        return backwards.reverse().toString();
    }
}
