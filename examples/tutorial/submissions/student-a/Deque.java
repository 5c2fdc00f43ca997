import java.util.Iterator;
import java.util.LinkedList;

public class Deque<T> implements Iterable<T> {
    private final LinkedList<T> items = new LinkedList<>();

    public int size() {
        return items.size();
    }

    public void addFirst(T item) {
        items.addFirst(item);
    }

    public void addLast(T item) {
        items.addLast(item);
    }

    public T removeFirst() {
        return items.removeFirst();
    }

    public T removeLast() {
        return items.removeLast();
    }

    public Iterator<T> iterator() {
        return items.iterator();
    }
}
