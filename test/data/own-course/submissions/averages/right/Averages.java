import java.nio.file.*;
import java.util.*;

public class Averages {
    public static void main(String[] args) throws Exception {
        List<String> lines = Files.readAllLines(Path.of("marks.csv"));
        StringJoiner out = new StringJoiner("\r\n").add("name,average");
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",");
            double mean = Arrays.stream(cells).skip(1).mapToInt(Integer::parseInt).average().orElse(0);
            out.add(cells[0] + "," + Math.round(mean * 10) / 10.0);
        }
        Files.writeString(Path.of("averages.csv"), out.toString());
    }
}
