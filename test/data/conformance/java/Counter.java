import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

public class Counter implements Iterable<Integer> {
    static int created = 0;
    static List<Counter> everyCounter = new ArrayList<>();
    public String label = "plain";
    int size = -1;
    private int count;

    public Counter() { this(0); }

    public Counter(int start) {
        if (start < 0) throw new Refusal("negative start");
        count = start;
        created++;
        everyCounter.add(this);
    }

    public static int howMany() { return created; }
    public void increment() { count++; }
    public int getCount() { return count; }
    public String getLabel() { return label; }
    public int size() { return count; }
    public Counter itself() { return this; }
    public int plus(Counter other) { return count + other.count; }
    private String secretWord() { return "hush"; }

    @Override public String toString() { return "Counter at " + count; }
    @Override public boolean equals(Object other) { return other instanceof Counter c && c.count == count; }

    @Override public Iterator<Integer> iterator() {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < count; i++) numbers.add(i);
        return numbers.iterator();
    }
}

class StepCounter extends Counter {
    @Override public void increment() { super.increment(); super.increment(); }
}

class Plain {}

class Bag extends ArrayList<Integer> {
    String describe() { return "a bag"; }
}

class Refusal extends RuntimeException {
    Refusal(String message) { super(message); }
}

class FirmRefusal extends Refusal {
    FirmRefusal(String message) { super(message); }
}
