import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

public class SortedBag<T> implements Iterable<T> {
    private final List<T> items = new ArrayList<>();
    private final Comparator<? super T> order;

    public SortedBag(Comparator<? super T> order) {
        this.order = order;
    }

    public void add(T item) {
        items.add(item);
        items.sort(order);
    }

    public Iterator<T> iterator() {
        return items.iterator();
    }
}
