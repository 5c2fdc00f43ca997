import java.util.ArrayList;
import java.util.List;

public class Pile<T> {
  public static int made;

  public static class Empty extends RuntimeException {}

  private final List<T> items = new ArrayList<>();

  public Pile() {
    made++;
  }

  public void push(T item) {
    items.add(item);
  }

  public T pop() {
    if (items.isEmpty()) throw new Empty();
    return items.remove(items.size() - 1);
  }

  public T peek() {
    return items.get(items.size() - 1);
  }

  public int size() {
    return items.size();
  }

  public boolean isReady() {
    return true;
  }

  public void settle() {}
}
