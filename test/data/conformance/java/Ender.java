import java.io.*;
import java.nio.file.*;

public class Ender {
    public static void main(String[] args) throws IOException {
        System.out.println("start");
        switch (args[0]) {
            case "exit" -> { System.exit(Integer.parseInt(args[1])); System.out.println("too late"); }
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> Trouble.refuse();
            case "complain" -> System.err.println("warning");
            case "echo" -> System.out.println(String.join("|", args));
            case "copy" -> Files.writeString(Path.of("out.txt"), Files.readString(Path.of("in.txt")).toUpperCase());
            case "look" -> System.out.println(Files.exists(Path.of("out.txt")) ? "present" : "absent");
            case "later" -> new Thread(() -> {
                try { Thread.sleep(30); } catch (InterruptedException ignored) {}
                System.out.println("later");
            }).start();
            default -> {}
        }
    }
}
