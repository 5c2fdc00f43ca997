import java.util.Iterator;

public class Deque<T> implements Iterable<T> {
    public int size() {
        throw new UnsupportedOperationException();
    }

    public void addFirst(T item) {
        throw new UnsupportedOperationException();
    }

    public void addLast(T item) {
        throw new UnsupportedOperationException();
    }

    public T removeFirst() {
        throw new UnsupportedOperationException();
    }

    public T removeLast() {
        throw new UnsupportedOperationException();
    }

    public Iterator<T> iterator() {
        throw new UnsupportedOperationException();
    }
}
