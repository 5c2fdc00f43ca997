import java.util.Iterator;
import java.util.NoSuchElementException;

public class Deque<T> implements Iterable<T> {
    private class Node {
        T item;
        Node previous = this;
        Node next = this;
    }

    private final Node ends = new Node();
    private int size;

    public int size() {
        return size;
    }

    public void addFirst(T item) {
        insertAfter(ends, item);
    }

    public void addLast(T item) {
        insertAfter(ends.previous, item);
    }

    public T removeFirst() {
        return remove(ends.next);
    }

    public T removeLast() {
        return remove(ends.previous);
    }

    public Iterator<T> iterator() {
        return new Iterator<T>() {
            private Node at = ends;

            public boolean hasNext() {
                return at.next != ends;
            }

            public T next() {
                if (!hasNext()) throw new NoSuchElementException();
                at = at.next;
                return at.item;
            }
        };
    }

    private void insertAfter(Node before, T item) {
        Node node = new Node();
        node.item = item;
        node.previous = before;
        node.next = before.next;
        before.next.previous = node;
        before.next = node;
        size++;
    }

    private T remove(Node node) {
        if (size == 0) throw new NoSuchElementException();
        node.previous.next = node.next;
        node.next.previous = node.previous;
        size--;
        return node.item;
    }
}
