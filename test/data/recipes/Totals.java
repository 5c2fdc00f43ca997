import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

public class Totals {
    public static void main(String[] args) throws IOException {
        Map<String, Integer> totals = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] cells = line.split(",");
            totals.merge(cells[0], Integer.parseInt(cells[1]), Integer::sum);
        }
        try (PrintWriter out = new PrintWriter(args[1])) {
            totals.forEach((name, total) -> out.println(name + "," + total));
        }
    }
}
