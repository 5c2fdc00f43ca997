import java.io.Serializable;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Every statement, function and branch of this is reached, and a counter could break each. */
public class Tricky {
  static final boolean ON = 1 < 2 && 3 > 2;
  static final int LIMIT = ON ? 3 : 4;
  static final String WORD = (String) (ON || false ? "on" : "off");
  static int[] table = {1, 2}, other = {3};
  static final List<Object> LOG = new ArrayList<>();
  static final int LATE;

  static {
    LATE = 5;
  }

  @SuppressWarnings(ON ? "unused" : "all")
  private final int size;

  int unset, set = 1;
  private final Supplier<Integer> twice = () -> this.set * 2;

  Tricky() {
    this(table.length > 1 && other.length > 0);
  }

  Tricky(boolean big) {super();size = big ? 2 : 1;}

  class Inner {}

  static class Child extends Inner {
    Child(Tricky outer) {
      outer.super();
    }
  }

  sealed interface Shape permits Dot, Box {
    List<String> NAMES = List.of("dot");

    default String label() {
      return NAMES.get(0);
    }
  }

  record Dot() implements Shape {}

  record Box(int width, int height) implements Shape {
    static int made = 0;

    Box {
      made++;
    }

    Box(int side) {
      this(side, side);
    }
  }

  enum Suit {
    RED(() -> "r") {
      @Override
      int rank() {
        return 1;
      }
    },
    BLACK(null);

    static final Suit[] ALL = values();
    final Supplier<String> mark;

    Suit(Supplier<String> mark) {
      this.mark = mark;
    }

    int rank() {
      return 0;
    }
  }

  enum Plain { ONE, TWO }

  @interface Note {
    int value() default ON ? 1 : 2;
  }

  interface Quiet extends Runnable, Supplier<String> {
    @Override
    default void run() {
      get();
    }

    boolean equals(Object other);
  }

  static void log(Object... values) {
    LOG.addAll(Arrays.asList(values));
  }

  static String take(Runnable task) {
    task.run();
    return "runnable";
  }

  static String take(Callable<?> task) throws Exception {
    return "callable " + task.call();
  }

  static String kind(char value) {
    return "char";
  }

  static String kind(int value) {
    return "int";
  }

  static void lambdas() throws Exception {
    Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
    BinaryOperator<Integer> times = (var a, var b) -> a * b;
    Consumer<String> drops = text -> LOG.add(text);
    Quiet quiet = () -> "quiet".trim();
    var both = (Runnable & Serializable) () -> new Dot();
    drops.accept("dropped");
    quiet.run();
    both.run();
    log(add.apply(1).apply(2), times.apply(2, 3), take(() -> "x".trim()), take(() -> log("y")));
    log(new Object() { int n = 1; { n++; } public String toString() { return "n" + n; } });
    log(Comparator.<String>comparingInt(s -> s.length()).thenComparing(s -> s).compare("a", "b"));
  }

  static void assignment(boolean flag, Boolean boxed) {
    int x;
    if (flag && (x = 1) > 0) log(x);
    int y;
    log(!flag || (y = 2) < 0 ? -1 : y);
    int z;
    log(flag && (z = 3) > 0 ? z : -1);
    final int once;
    if (flag) once = 1; else once = 2;
    int w;
    while (true) { w = once; break; }
    final var fixed = 3;
    byte narrow = fixed > 2 ? 1 : 2;
    char letter = 'a';
    Object number = boxed ? 1 : 2.0;
    log(w, narrow, number, kind(flag ? letter : 0), flag ? null : 0, WORD == (ON ? "on" : ""));
    if (flag) if (boxed) log("dangling"); else log("else");
  }

  static void patterns(Object value) {
    char letter = 'a';
    log(value instanceof String s ? s.length() : -1, !(value instanceof String t) ? null : t);
    log(value instanceof String s && s.length() > 0 ? s : 0, kind(value instanceof Dot d ? letter : 0));
    IntSupplier late = value instanceof String s ? () -> s.length() : () -> 0;
    List<String> list = value instanceof String s ? List.of(s) : new ArrayList<>();
    long wide = value instanceof Dot d ? Objects.requireNonNull(1) : 2;
    log(late.getAsInt(), list, wide, value instanceof Dot d ? 1 : 2.5, kind(1));
    if (!(value instanceof String text) || text.isEmpty()) return;
    log(text);
  }

  static void switches(int n, Suit suit) {
    switch (n) {
      case 0:
      case ON ? 1 : 9:
        int shared = 1;
        log(shared);
      case LIMIT:
        shared = 2;
        log(shared);
        break;
      default:
    }
    switch (n) {}
    switch (suit) {
      case RED -> log("red");
      case BLACK -> {}
    }
    log(switch (suit) { case RED -> 1 /* ; */ ;case BLACK -> 2.5; });
    try {
      log(switch (n) {
        case 0, 1 -> n > 0 && ON;
        case 3 -> { yield (n < 0 || ON && n > 0) && ON; }
        default -> throw new IllegalStateException();
      });
    } catch (IllegalStateException expected) {
      log(switch (n) { default: yield -n; });
    } finally {
      log("done");
    }
  }

  static void loops() throws Exception {
    outer:
    for (int i = 0, j = 1; i < 3 && j > 0; i++, j++)
      for (int k : table)
        if (i == 0) continue outer;
        else break outer;
    int a = 0, b = 2;
    do a++; while (a < b);
    for (; a++ < 3; );
    block: { log(a); }
    class Local { int one() { return 1; } }
    try (AutoCloseable resource = () -> log("closed")) { synchronized (LOG) { log(new Local().one()); } }
    assert a > 0 || b > 0 : "off";
    String text = """
        two "lines" { ; }
        of text""" + "a" + "b";log(text, '\u0041', "😀");log("x" + "y" + a + "z" + "w");
  }

  public static void main(String[] args) throws Exception {
    Tricky katabook = new Tricky();
    log(katabook.twice.get(), new Tricky(false).size, LATE, new Child(katabook) != null);
    log(new Dot().label(), new Box(2), Suit.RED.mark.get(), Suit.RED.rank(), Suit.BLACK.rank());
    lambdas();
    assignment(true, true);
    assignment(true, false);
    assignment(false, false);
    for (Object value : List.of("text", new Dot(), "")) patterns(value);
    for (int n = 0; n < 4; n++) switches(n, Suit.ALL[n % 2]);
    loops();
    System.out.println(LOG);
  }
}
