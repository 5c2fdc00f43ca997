import java.io.*;
import java.util.Scanner;

public class Averages {
    public static void main(String[] args) throws IOException {
        try (Scanner in = new Scanner(new File("marks.csv"));
                PrintWriter out = new PrintWriter("averages.csv")) {
            in.nextLine();
            out.println("name,average");
            while (in.hasNextLine()) {
                String[] cells = in.nextLine().split(",");
                int sum = 0;
                for (int i = 1; i < cells.length; i++) sum += Integer.parseInt(cells[i]);
                out.printf("%s,%.1f%n", cells[0], (double) (sum / (cells.length - 1)));
            }
        }
    }
}
