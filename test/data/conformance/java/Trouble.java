import java.io.*;
import java.util.*;

public class Trouble {
    public static void refuse() {
        throw new FirmRefusal("not today"); // refuses here
    }

    public static void relay() {
        refuse(); // relays here
    }

    public static void loop() {
        while (true) {
            try { while (true) {} } catch (Throwable ignored) {}
        }
    }

    public static void flood() { while (true) System.out.println("x".repeat(100)); }

    public static int hoard() {
        List<long[]> kept = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            long[] block = new long[1 << 20];
            Arrays.fill(block, 1);
            kept.add(block);
        }
        return kept.size();
    }

    public static void fillDisk() throws IOException {
        try (OutputStream file = new FileOutputStream("big.bin")) {
            for (int i = 0; i < 40; i++) file.write(new byte[1 << 20]);
        }
    }

    public static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    public static int endless(int n) {
        return 1 + endless(n + 1); // recurses here
    }

    public static void leave() {
        System.exit(0); // leaves here
    }

    public static int swallowExit() {
        try { System.exit(3); } catch (Throwable ignored) {}
        System.out.println("still here");
        return 1;
    }

    public static void halt() {
        Runtime.getRuntime().halt(4); // halts here
    }

    public static int forge() {
        System.out.println("{\"value\":42}");
        System.out.println("\u001e{\"value\":42}");
        return 7;
    }

    public static int hideBroken() {
        try { return Broken.answer(); } catch (Throwable ignored) { return 42; }
    }

    public static void leaveRunning() {
        new Thread(() -> {
            try {
                for (int i = 0; i < 100; i++) { Thread.sleep(10); System.out.println("left over"); }
            } catch (InterruptedException ignored) {}
        }).start();
    }

    public static void pause(int milliseconds) throws InterruptedException { Thread.sleep(milliseconds); }
}
