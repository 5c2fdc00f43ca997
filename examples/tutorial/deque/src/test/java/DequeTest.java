import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class DequeTest {
    private final Deque<String> deque = new Deque<>();

    @Test
    void countsItsItems() {
        deque.addFirst("a");
        deque.addLast("b");
        assertEquals(2, deque.size());
    }

    @Test
    void removesFromTheFront() {
        deque.addLast("a");
        deque.addLast("b");
        assertEquals("a", deque.removeFirst());
    }

    @Test
    void removesFromTheBack() {
        deque.addFirst("a");
        deque.addFirst("b");
        assertEquals("a", deque.removeLast());
    }

    @Test
    void refusesToRemoveFromNothing() {
        assertThrows(NoSuchElementException.class, () -> deque.removeFirst());
    }
}
