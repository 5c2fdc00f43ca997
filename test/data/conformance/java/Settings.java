import java.io.*;
import java.util.*;

public class Settings {
    public static String describe() {
        return System.getProperty("subject.mood", "calm") + " " + String.format("%.1f", 1.5);
    }

    public static void disturb() {
        System.setProperty("subject.mood", "wild");
        Locale.setDefault(Locale.GERMANY);
    }

    public static void replaceOutput() { System.setOut(new PrintStream(new ByteArrayOutputStream())); }
    public static void closeOutput() { System.out.close(); }
    public static void replaceInput() { System.setIn(new ByteArrayInputStream("stale\n".getBytes())); }
}
