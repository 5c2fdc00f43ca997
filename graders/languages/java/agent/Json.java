package katabook.agent;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as maps, lists, strings, numbers and booleans, written in ASCII. */
public final class Json {
  private Json() {}

  /** From keys and values in turn. */
  public static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) object.put((String) pairs[i], pairs[i + 1]);
    return object;
  }

  @SuppressWarnings("unchecked")
  public static Map<String, Object> asObject(Object value) {
    return (Map<String, Object>) value;
  }

  public static List<?> asList(Object value) {
    return (List<?>) value;
  }

  public static StringBuilder write(Object value, StringBuilder out) {
    if (value instanceof String text) return quote(text, out);
    String comma = "";
    if (value instanceof List<?> list) {
      out.append('[');
      for (Object item : list) {
        write(item, out.append(comma));
        comma = ",";
      }
      return out.append(']');
    }
    if (value instanceof Map<?, ?> object) {
      out.append('{');
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        quote((String) entry.getKey(), out.append(comma)).append(':');
        write(entry.getValue(), out);
        comma = ",";
      }
      return out.append('}');
    }
    return out.append(value);
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    out.append('"');
    int plainFrom = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next >= ' ' && next <= '~' && next != '"' && next != '\\') continue;
      out.append(text, plainFrom, i).append('\\');
      plainFrom = i + 1;
      if (next == '\n') out.append('n');
      else if (next == '"' || next == '\\') out.append(next);
      else out.append('u').append(Integer.toHexString(0x10000 | next), 1, 5);
    }
    if (plainFrom == 0) return out.append(text).append('"');
    return out.append(text, plainFrom, text.length()).append('"');
  }
}
