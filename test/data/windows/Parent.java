// Each method stops by itself, in case the limit that it tries does not.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class Parent {
    public static void main(String[] args) throws Exception {
        Thread.sleep(120_000);
    }

    private static Process start() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", ".", "Parent").start();
    }

    static int leaveChild(String note, int seconds) throws Exception {
        String ids = ProcessHandle.current().pid() + " " + start().pid();
        Files.writeString(Path.of(note), ids + " " + System.getProperty("user.dir") + "\n");
        Thread.sleep(seconds * 1000L);
        return 1;
    }

    static int children(int count) throws Exception {
        List<Process> started = new ArrayList<>();
        for (int i = 0; i < count; i++) started.add(start());
        for (Process child : started) child.waitFor();
        return 1;
    }
}
