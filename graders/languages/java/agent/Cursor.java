package katabook.agent;

import java.util.Enumeration;
import java.util.Iterator;
import java.util.stream.BaseStream;

/** What a script's `for ... of` can walk. */
final class Cursor {
  static boolean canIterate(Object object) {
    return object instanceof Iterable<?>
        || object instanceof Iterator<?>
        || object instanceof Enumeration<?>
        || object instanceof BaseStream<?, ?>;
  }

  static Iterator<?> over(Object object) {
    if (object instanceof Iterable<?> iterable) return iterable.iterator();
    if (object instanceof Iterator<?> iterator) return iterator;
    if (object instanceof Enumeration<?> enumeration) return enumeration.asIterator();
    if (object instanceof BaseStream<?, ?> stream) return stream.iterator();
    String type = Failures.simpleName(object.getClass());
    throw Fault.notFound("A loop cannot go over a " + type + ": it is not Iterable.");
  }
}
