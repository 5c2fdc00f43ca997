import java.util.*;

public class RingDeque<E> implements Iterable<E> {
    private class Node {
        E item;
        Node next;

        Node(E item, Node next) {
            this.item = item;
            this.next = next;
        }
    }

    private final Node front = new Node(null, null);

    public int size() {
        int count = 0;
        for (E item : this) count++;
        return count;
    }

    public void addFirst(E item) {
        front.next = new Node(item, front.next);
    }

    public void addLast(E item) {
        Node last = front;
        while (last.next != null) last = last.next;
        last.next = new Node(item, null);
    }

    public E removeFirst() {
        E item = iterator().next();
        front.next = front.next.next;
        return item;
    }

    public Iterator<E> iterator() {
        return new Walker();
    }

    private class Walker implements Iterator<E> {
        private Node at = front;

        public boolean hasNext() {
            return at.next != null;
        }

        public E next() {
            if (!hasNext()) throw new NoSuchElementException("empty");
            at = at.next;
            return at.item;
        }
    }
}
