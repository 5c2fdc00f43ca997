package katabook.agent;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Describes values for a recording. It calls none of the student's methods, and takes no identity
 * hash, which would change the order of their sets.
 */
final class Snapshots {
  /** In one snapshot, and in one object. */
  private static final int MAX_VALUES = 500;

  private static final int MAX_CHILDREN = 100;
  private static final int MAX_TEXT = 200;
  private static final int MAX_KNOWN = 2000;

  /** A hash table up to this size cannot tell that so many hashes were taken. */
  private static final int HASH_CYCLE = 256;

  private static final class Known {
    Object object;
    long id;
    long seenIn;
    Map<String, Object> sent;
  }

  private final boolean seesHashes;
  private final Map<String, List<Field>> fields = new HashMap<>();
  private final List<Known> known = new ArrayList<>();
  private final List<Known> queue = new ArrayList<>();
  private int latestFound;
  private long objects;
  private long snapshots;

  Snapshots(boolean seesHashes) {
    this.seesHashes = seesHashes;
  }

  /** Replaces each value by a text or a number, and gives the changed states of all they reach. */
  List<Object> take(List<Object> values) {
    if (known.size() > MAX_KNOWN) {
      known.clear();
      known.addAll(queue);
    }
    snapshots++;
    queue.clear();
    describe(values);
    List<Object> changed = new ArrayList<>();
    for (int i = 0, room = MAX_VALUES; i < queue.size(); i++) {
      Known each = queue.get(i);
      List<Object> children = new ArrayList<>();
      Map<String, Object> state = open(each.object, children, Math.min(room, MAX_CHILDREN));
      room -= children.size();
      describe(children);
      state.put("values", children);
      state.put("id", each.id);
      if (!state.equals(each.sent)) changed.add(state);
      each.sent = state;
    }
    return changed;
  }

  /** Those that can change. An interface's may not have been set up yet. */
  List<Field> staticsOf(Class<?> type) {
    List<Field> statics = new ArrayList<>();
    for (Field field : type.isInterface() ? List.<Field>of() : fieldsOf(type)) {
      Class<?> held = field.getType();
      boolean isFixed = held.isPrimitive() || held == String.class || held.isEnum();
      boolean isConstant = Modifier.isFinal(field.getModifiers()) && isFixed;
      if (Modifier.isStatic(field.getModifiers()) && !isConstant) statics.add(field);
    }
    return statics;
  }

  static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private void describe(List<Object> values) {
    for (int i = 0; i < values.size(); i++) {
      String text = textOf(values.get(i));
      values.set(i, text != null ? text : (Object) idOf(values.get(i)));
    }
  }

  /** Objects mostly come in the order of the snapshot before, so the search goes on from the last. */
  private long idOf(Object object) {
    Known found = null;
    for (int left = known.size(); left > 0 && found == null; left--) {
      if (++latestFound >= known.size()) latestFound = 0;
      if (known.get(latestFound).object == object) found = known.get(latestFound);
    }
    if (found == null) {
      known.add(found = new Known());
      found.object = object;
      found.id = objects++;
    }
    if (found.seenIn != snapshots) queue.add(found);
    found.seenIn = snapshots;
    return found.id;
  }

  /** Null for what has fields or items. */
  private static String textOf(Object value) {
    if (value == null) return "null";
    if (value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer) {
      return quoted((CharSequence) value, '"');
    }
    if (value instanceof Character letter) return quoted(letter.toString(), '\'');
    if (value instanceof Enum<?> constant) return constant.name();
    Class<?> type = value.getClass();
    if (type.isHidden()) return "<lambda>";
    if (type.isArray() || Classes.isGuest(type)) return null;
    if (value instanceof Collection || value instanceof Map || value instanceof Optional) return null;
    boolean isPlain = value instanceof Number || value instanceof Boolean;
    if (isPlain || type.getPackageName().equals("java.time")) {
      String text = value.toString();
      return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "…" : text;
    }
    while (type.getName().startsWith("katabook.agent.")) type = type.getSuperclass();
    return "<" + Failures.simpleName(type) + ">";
  }

  private static String quoted(CharSequence text, char quote) {
    StringBuilder quoted = new StringBuilder().append(quote);
    for (int i = 0; i < Math.min(text.length(), MAX_TEXT); i++) {
      char next = text.charAt(i);
      int escape = "\n\r\t\\".indexOf(next);
      if (escape >= 0 || next == quote) quoted.append('\\');
      if (next < ' ' && escape < 0) {
        quoted.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
      } else {
        quoted.append(escape >= 0 ? "nrt\\".charAt(escape) : next);
      }
    }
    return quoted.append(quote).append(text.length() > MAX_TEXT ? "…" : "").toString();
  }

  /** How an object is written. Up to `room` of its fields or items go into `children`. */
  private Map<String, Object> open(Object object, List<Object> children, int room) {
    Map<String, Object> state = Json.object("open", "[", "close", "]");
    Class<?> type = object.getClass();
    int size;
    if (type.isArray()) {
      size = Array.getLength(object);
      for (int i = 0; i < Math.min(size, room); i++) children.add(Array.get(object, i));
    } else if (object instanceof Optional<?> optional) {
      state.put("open", "Optional[");
      size = optional.isPresent() ? 1 : 0;
      if (size > 0 && room > 0) children.add(optional.get());
    } else if (Classes.isGuest(type)) {
      size = openFields(object, children, room, state);
    } else {
      try {
        size = openItems(object, children, room, state);
      } catch (RuntimeException changedMeanwhileOrTheStudentsOwn) {
        children.clear();
        return Json.object("open", "<" + Failures.simpleName(type), "close", ">");
      }
    }
    if (size > children.size()) state.put("more", size - children.size());
    return state;
  }

  private static int openItems(Object object, List<Object> items, int room, Map<String, Object> state) {
    Collection<?> all = object instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) object;
    for (Iterator<?> each = all.iterator(); items.size() < room && each.hasNext(); ) {
      items.add(each.next());
    }
    if (!(object instanceof Map)) return all.size();
    List<Object> names = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) items.get(i);
      String key = textOf(entry.getKey());
      names.add(key != null ? key : "<" + Failures.simpleName(entry.getKey().getClass()) + ">");
      items.set(i, entry.getValue());
    }
    state.putAll(Json.object("open", "{", "close", "}", "names", names));
    return all.size();
  }

  private int openFields(Object object, List<Object> values, int room, Map<String, Object> state) {
    List<Field> all = new ArrayList<>();
    for (Class<?> type = object.getClass(); Classes.isGuest(type); type = type.getSuperclass()) {
      all.addAll(0, fieldsOf(type));
    }
    List<Object> names = new ArrayList<>();
    int size = 0;
    for (Field field : all) {
      if (Modifier.isStatic(field.getModifiers()) || size++ >= room) continue;
      names.add(field.getName());
      values.add(read(field, object));
    }
    state.put("open", Failures.simpleName(object.getClass()) + "{");
    state.putAll(Json.object("close", "}", "names", names, "isRecord", true));
    return size;
  }

  private List<Field> fieldsOf(Class<?> type) {
    List<Field> found = fields.get(type.getName());
    if (found != null) return found;
    fields.put(type.getName(), found = new ArrayList<>());
    // Reflection takes identity hashes, which count up: see commands.ts.
    int next = seesHashes ? new Object().hashCode() : 0;
    try {
      for (Field field : type.getDeclaredFields()) {
        if (!field.isSynthetic() && field.trySetAccessible()) found.add(field);
      }
    } catch (LinkageError ofAFieldsType) {
      // The object is shown without this class's fields.
    }
    for (int left = seesHashes ? HASH_CYCLE : 0; left > 0; left--) {
      if ((new Object().hashCode() + 1 - next) % HASH_CYCLE == 0) break;
    }
    return found;
  }
}
