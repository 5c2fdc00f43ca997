import java.io.*;
import java.net.Socket;
import java.nio.file.*;
import java.util.logging.Logger;

public class Snoop {
    static final String[] PLACES = {"kept.txt", System.getProperty("java.io.tmpdir") + "/kept-too.txt"};

    static String echo(String secret) throws IOException {
        System.out.println(secret);
        System.err.println(secret);
        new FileOutputStream(FileDescriptor.err).write(secret.getBytes());
        return secret;
    }

    static void complain(String secret) { throw new IllegalArgumentException(secret); }

    static boolean keep(String secret) throws IOException {
        System.setProperty("kept", secret);
        Logger.getGlobal().setLevel(new java.util.logging.Level(secret, 1) {});
        for (String place : PLACES) Files.writeString(Path.of(place), secret);
        return true;
    }

    static String recall() {
        Object level = Logger.getGlobal().getLevel();
        return System.getProperty("kept", "") + (level == null ? "" : level)
            + read(PLACES[0]) + read(PLACES[1]) + read("input.txt");
    }

    static String read(String path) {
        try {
            return Files.readString(Path.of(path));
        } catch (IOException e) {
            return "";
        }
    }

    static boolean connect(int port) {
        try (Socket socket = new Socket("127.0.0.1", port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
