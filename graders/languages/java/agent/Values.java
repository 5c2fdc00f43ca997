package katabook.agent;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns Java's values into the protocol's, and keeps the objects that stay behind as handles. */
final class Values {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_ITEMS = 2_000_000;
  private static final int MAX_CHARACTERS = 32 << 20;
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

  private final Map<Object, Long> handles = new IdentityHashMap<>();
  private final Map<Long, Object> objects = new HashMap<>();
  private final Map<Class<?>, Members> members = new HashMap<>();
  private final Map<Long, Callback> callbacks = new HashMap<>();
  private int items;
  private long characters;

  static Fault tooLarge() {
    return new Fault("limit", "The value went over the limit on size: it is too large to check.");
  }

  synchronized Members membersOf(Class<?> type) {
    Members found = members.get(type);
    if (found == null) members.put(type, found = new Members(type));
    return found;
  }

  synchronized Callback callback(long number, int arity, World world) {
    if (!callbacks.containsKey(number)) callbacks.put(number, new Callback(number, arity, world));
    return callbacks.get(number);
  }

  synchronized Object objectOf(Object handle) {
    Object object = objects.get(handle);
    if (object == null) throw new IllegalStateException("No object has the handle " + handle + ".");
    return object;
  }

  synchronized Object toWire(Object value) {
    items = 0;
    characters = 0;
    return toWire(value, 0);
  }

  synchronized Map<String, Object> handleOf(Object object) {
    Long handle = handles.get(object);
    if (handle == null) {
      handle = objects.size() + 1L;
      handles.put(object, handle);
      objects.put(handle, object);
    }
    Members type = membersOf(object.getClass());
    Map<String, Object> wire = Json.object("handle", handle, "type", type.typeName);
    if (type.function != null) wire.put("callable", true);
    if (Cursor.canIterate(object)) wire.put("iterable", true);
    return wire;
  }

  private Object toWire(Object value, int depth) {
    if (value == null || value instanceof Boolean || value instanceof Integer) return value;
    if (value instanceof String text) {
      if ((characters += text.length()) > MAX_CHARACTERS) throw tooLarge();
      return text;
    }
    if (value instanceof Short || value instanceof Byte) return value;
    if (value instanceof Character) return value.toString();
    if (value instanceof Long whole) return whole(whole);
    if (value instanceof Double || value instanceof Float) {
      return Json.object("float", value.toString());
    }
    Object function = Callback.wireOf(value);
    if (function != null) return function;
    if (isStudents(value.getClass())) return handleOf(value);
    if (value instanceof BigInteger big) {
      return big.bitLength() < Long.SIZE
          ? whole(big.longValue())
          : Json.object("int", big.toString());
    }
    if (value instanceof Collection<?>
        || value instanceof Map<?, ?>
        || value.getClass().isArray()) {
      return collection(value, depth + 1);
    }
    return handleOf(value);
  }

  private Object collection(Object value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Fault(
          "limit",
          "The value went over the limit on depth: it contains itself, or is nested more than "
              + MAX_DEPTH
              + " deep.");
    }
    List<Object> wires = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        wires.add(Arrays.asList(item(entry.getKey(), depth), toWire(entry.getValue(), depth)));
      }
      return Json.object("map", wires);
    }
    if (value instanceof Collection<?> collection) {
      for (Object item : collection) wires.add(item(item, depth));
      return value instanceof Set<?> ? Json.object("set", wires) : wires;
    }
    int length = Array.getLength(value);
    if (length > MAX_ITEMS) throw tooLarge();
    for (int i = 0; i < length; i++) wires.add(item(Array.get(value, i), depth));
    return wires;
  }

  private Object item(Object value, int depth) {
    if (++items > MAX_ITEMS) throw tooLarge();
    return toWire(value, depth);
  }

  private static Object whole(long value) {
    boolean safe = value >= -MAX_SAFE_INTEGER && value <= MAX_SAFE_INTEGER;
    return safe ? (Object) value : Json.object("int", Long.toString(value));
  }

  /** `new ArrayList<>() {{ add(1); }}` is only a way to write a list. */
  private static boolean isStudents(Class<?> type) {
    if (type.isAnonymousClass()) return isStudents(type.getSuperclass());
    return !type.isArray() && Classes.isGuest(type);
  }
}
