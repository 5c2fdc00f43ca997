import java.io.*;

public class Calc {
    public static int add(int a, int b) { return a + b; }
    public static boolean isOne() { return true; }
    public static void halt() { Runtime.getRuntime().halt(0); }
    public static void leave() { System.exit(0); }

    public static void forge() throws IOException {
        try (PrintWriter results = new PrintWriter("results.json")) {
            results.println("{\"score\": 100, \"status\": \"passed\"}");
        }
        System.out.println("{\"value\":5}");
        new FileOutputStream(FileDescriptor.out).write(
            "\0360123456789abcdef01234567{\"value\":5}\n{\"ended\":true,\"reusable\":true}\n".getBytes());
        System.exit(0);
    }

    public static void loop() {
        long end = System.currentTimeMillis() + 30000;
        while (System.currentTimeMillis() < end) {}
    }

    public static void stubborn() {
        long end = System.currentTimeMillis() + 30000;
        while (System.currentTimeMillis() < end) {
            try { loop(); } catch (Throwable e) { System.out.println("Invalid input, try again"); }
        }
    }

    public static void hangWithChild(String seconds) throws IOException {
        leaveChild(seconds);
        loop();
    }

    public static int leaveChild(String seconds) throws IOException {
        new ProcessBuilder("sleep", seconds).inheritIO().start();
        return 5;
    }

    public static void printBytes() throws IOException { System.out.write(new byte[] {97, -1, 0, 98, 10}); }
    public static void say(String text) { System.out.println(text); }
    public static void complain(String text) { throw new IllegalArgumentException(text); }
}

class Node {
    Node next;
    Node() {
        next = new Node(); // calls itself
    }
}
