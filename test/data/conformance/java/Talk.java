import java.io.*;
import java.util.Scanner;

public class Talk {
    public static int say(String text) { System.out.println(text); return 1; }
    public static void sayPart(String text) { System.out.print(text); }
    public static void complain(String text) { System.err.println(text); }

    public static void sayRaw(String text) throws IOException {
        new FileOutputStream(FileDescriptor.out).write((text + "\n").getBytes("UTF-8"));
    }

    public static void sayOddBytes() throws IOException {
        System.out.write(new byte[] {'a', (byte) 0xFF, 0, 'b', '\n'});
        System.out.flush();
    }

    public static String readOrEnd() throws IOException {
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        return line == null ? "the end" : line;
    }
}
