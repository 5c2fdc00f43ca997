// Each method stops by itself, in case the limit that it tries does not.
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;

public class Hog {
    static int one() { return 1; }

    static int spin(int milliseconds) {
        var clock = ManagementFactory.getThreadMXBean();
        long end = clock.getCurrentThreadCpuTime() + milliseconds * 1000000L;
        while (clock.getCurrentThreadCpuTime() < end) {}
        return 1;
    }

    static int spinInChild() throws Exception {
        new ProcessBuilder("timeout", "20", "sh", "-c", "while :; do :; done").start().waitFor();
        return 1;
    }

    static int leaveSpinning() {
        long end = System.currentTimeMillis() + 20000;
        Thread thread = new Thread(() -> { while (System.currentTimeMillis() < end) {} });
        thread.setDaemon(true);
        thread.start();
        return 1;
    }

    static int sleep(int milliseconds) {
        try { Thread.sleep(milliseconds); } catch (InterruptedException e) {}
        return 1;
    }

    static int heap(int megabytes) {
        List<long[]> kept = new ArrayList<>();
        for (int i = 0; i < megabytes; i++) kept.add(new long[131072]);
        return Math.min(kept.size(), 1);
    }

    static int offHeap(int megabytes) {
        List<ByteBuffer> kept = new ArrayList<>();
        for (int i = 0; i < megabytes; i++) kept.add(ByteBuffer.allocateDirect(1 << 20));
        return 1;
    }

    static int garbage(int megabytes) {
        for (int i = 0; i < megabytes; i++) heap(1);
        return 1;
    }

    static int printOut(int kilobytes) {
        for (int i = 0; i < kilobytes; i++) System.out.println("x".repeat(1023));
        return 1;
    }

    static int printErr(int kilobytes) {
        for (int i = 0; i < kilobytes; i++) System.err.println("x".repeat(1023));
        return 1;
    }

    static int threads(int count) throws Exception {
        List<Thread> started = new ArrayList<>();
        for (int i = 0; i < count; i++) started.add(new Thread(() -> sleep(1000)));
        for (Thread thread : started) thread.start();
        for (Thread thread : started) thread.join();
        return 1;
    }

    static int processes(int count) throws Exception {
        List<Process> started = new ArrayList<>();
        for (int i = 0; i < count; i++) started.add(new ProcessBuilder("sleep", "1").start());
        for (Process child : started) child.waitFor();
        return 1;
    }

    static int files(int count, int kilobytes) throws Exception {
        for (int i = 0; i < count; i++) Files.writeString(Path.of("file" + i + ".txt"), "x".repeat(1024 * kilobytes));
        return 1;
    }

    static String text(int megabytes) { return "x".repeat(megabytes << 20); }
    static int[] items(int count) { return new int[count]; }

    static List<Object> nested(int depth) {
        List<Object> value = List.of();
        for (int i = 1; i < depth; i++) value = List.of(value);
        return value;
    }

    static List<Object> circular() {
        List<Object> value = new ArrayList<>();
        value.add(value);
        return value;
    }
}
