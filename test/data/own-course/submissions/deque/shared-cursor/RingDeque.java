package edu.cs2;

import java.util.Iterator;
import java.util.NoSuchElementException;

public class RingDeque<T> implements Iterable<T> {
    private Object[] items = new Object[2];
    private int head;
    private int at;
    private int size;

    public int size() {
        return size;
    }

    public void addFirst(T item) {
        makeRoom();
        head = (head + items.length - 1) % items.length;
        items[head] = item;
        size++;
    }

    public void addLast(T item) {
        makeRoom();
        items[(head + size++) % items.length] = item;
    }

    public T removeFirst() {
        T item = get(0);
        head = (head + 1) % items.length;
        size--;
        return item;
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<T>() {
            public boolean hasNext() {
                return at < size;
            }

            public T next() {
                return get(at++);
            }
        };
    }

    @SuppressWarnings("unchecked")
    private T get(int index) {
        if (index >= size) throw new NoSuchElementException();
        return (T) items[(head + index) % items.length];
    }

    private void makeRoom() {
        if (size < items.length) return;
        Object[] larger = new Object[2 * size];
        for (int i = 0; i < size; i++) larger[i] = get(i);
        items = larger;
        head = 0;
    }
}
