import module java.base;

sealed interface Shape {}

record Dot() implements Shape {}

record Box(int width, Shape inside) implements Shape {}

static class Parent {
  Parent(int size) {}
}

static class Child extends Parent {
  final int size;

  Child(int size) {
    if (size < 0) size = 0;
    this.size = size;
    super(size);
  }
}

List<Object> log = new ArrayList<>();

String describe(Object value) {
  return switch (value) {
    case null -> "null";
    case Box(int width, Box _) when width > 0 && value instanceof Box box && box.width() < 9 -> "boxes";
    case Box(var width, _) -> width > 1 ? "wide" : "box";
    case Dot _, String _ -> "small";
    default -> value instanceof Integer n && n > 0 ? "positive" : "other";
  };
}

void count(Shape shape) {
  switch (shape) {
    case Dot dot:
      log.add(dot);
      break;
    case Box(int width, Shape _):
  }
}

void main() {
  Box box = new Box(1, new Dot());
  for (Object value : Arrays.asList(null, box, new Box(2, box), new Box(2, null), "", 1, 0))
    log.add(describe(value));
  count(box);
  count(new Dot());
  log.add(new Child(-1).size + new Child(1).size);
  Stream.of(1).forEach(_ -> log.add("each"));
  IO.println(log);
}
