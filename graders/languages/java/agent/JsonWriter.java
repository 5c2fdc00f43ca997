package katabook.agent;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Writes a line of JSON in ASCII. */
public final class JsonWriter {
  public static byte[] line(String prefix, Object value) {
    StringBuilder json = new StringBuilder(prefix);
    write(value, json);
    return json.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static void write(Object value, StringBuilder json) {
    if (value instanceof String text) {
      quote(text, json);
    } else if (value instanceof Map<?, ?> object) {
      int start = json.append('{').length();
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        if (json.length() > start) json.append(',');
        write(entry.getKey(), json);
        write(entry.getValue(), json.append(':'));
      }
      json.append('}');
    } else if (value instanceof List<?> list) {
      int start = json.append('[').length();
      for (Object item : list) {
        if (json.length() > start) json.append(',');
        write(item, json);
      }
      json.append(']');
    } else {
      json.append(value);
    }
  }

  private static void quote(String text, StringBuilder json) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"' || next == '\\') json.append('\\').append(next);
      else if (next >= ' ' && next <= '~') json.append(next);
      else if (next == '\n') json.append("\\n");
      else json.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
    }
    json.append('"');
  }
}
