import java.io.*;
import java.util.Scanner;

public class LineReader {
    public static void main(String[] args) throws IOException {
        switch (args[0]) {
            case "separate" -> {
                for (int i = 0; i < 3; i++) System.out.println("got " + new Scanner(System.in).nextLine());
            }
            case "closed" -> {
                for (int i = 0; i < 3; i++) {
                    try (Scanner reader = new Scanner(System.in)) { System.out.println("got " + reader.nextLine()); }
                }
            }
            case "descriptor" -> System.out.write(new FileInputStream(FileDescriptor.in).readAllBytes());
            case "device" -> new FileOutputStream("/dev/stdout").write(new FileInputStream("/dev/stdin").readAllBytes());
            default -> {
                BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
                long total = 0;
                for (String line; (line = reader.readLine()) != null; ) total += Long.parseLong(line);
                System.out.println(total);
            }
        }
    }
}
