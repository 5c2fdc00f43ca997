import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class IteratorTest {
    private final Deque<Integer> deque = new Deque<>();

    @Test
    void givesNothingAtFirst() {
        assertFalse(deque.iterator().hasNext());
    }

    @Test
    void goesFromFrontToBack() {
        deque.addLast(2);
        deque.addFirst(1);
        deque.addLast(3);
        assertIterableEquals(List.of(1, 2, 3), deque);
    }
}
