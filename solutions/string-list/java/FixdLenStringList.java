import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A growing list of distinct strings that all have one length. */
public class FixdLenStringList {
    private final int stringLength;
    private final List<String> strings = new ArrayList<>();
    private final Random random = new Random();

    public FixdLenStringList(int len) {
        stringLength = len;
    }

    public int getStringLength() {
        return stringLength;
    }

    /** Counts from 0, in order of insertion. */
    public String getString(int x) {
        return strings.get(x);
    }

    public boolean found(String key) {
        return strings.contains(key);
    }

    /** Does nothing for a duplicate or a string of another length. */
    public void addString(String entry) {
        if (entry.length() == stringLength && !found(entry)) {
            strings.add(entry);
        }
    }

    /** The list must not be empty. */
    public String removeRandomString() {
        int index = random.nextInt(strings.size());
        return strings.remove(index);
    }
}
