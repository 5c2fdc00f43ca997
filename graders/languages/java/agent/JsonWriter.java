package katabook.agent;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a line of JSON in ASCII. It works on bytes for the reason that JsonParser gives. */
public final class JsonWriter {
  /** The most that one character can take. */
  private static final int ESCAPE_LENGTH = 6;

  private byte[] bytes = new byte[128];
  private int size;

  private JsonWriter() {}

  public static byte[] line(byte[] prefix, Object value) {
    JsonWriter writer = new JsonWriter();
    writer.add(prefix);
    writer.write(value);
    writer.add('\n');
    return Arrays.copyOf(writer.bytes, writer.size);
  }

  private void write(Object value) {
    if (value instanceof String text) {
      quote(text);
    } else if (value instanceof Map<?, ?> object) {
      char before = '{';
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        add(before);
        quote((String) entry.getKey());
        add(':');
        write(entry.getValue());
        before = ',';
      }
      if (before == '{') add(before);
      add('}');
    } else if (value instanceof List<?> list) {
      char before = '[';
      for (Object item : list) {
        add(before);
        write(item);
        before = ',';
      }
      if (before == '[') add(before);
      add(']');
    } else {
      add(String.valueOf(value).getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  private void quote(String text) {
    add('"');
    for (char next : text.toCharArray()) {
      if (size + ESCAPE_LENGTH > bytes.length) reserve(ESCAPE_LENGTH);
      if (next >= ' ' && next <= '~' && next != '"' && next != '\\') bytes[size++] = (byte) next;
      else escape(next);
    }
    add('"');
  }

  private void escape(char special) {
    add('\\');
    if (special == '\n' || special == '"' || special == '\\') {
      add(special == '\n' ? 'n' : special);
      return;
    }
    add('u');
    for (int shift = 12; shift >= 0; shift -= 4) add(Character.forDigit(special >> shift & 15, 16));
  }

  private void add(char ascii) {
    if (size == bytes.length) reserve(1);
    bytes[size++] = (byte) ascii;
  }

  private void add(byte[] more) {
    reserve(more.length);
    System.arraycopy(more, 0, bytes, size, more.length);
    size += more.length;
  }

  private void reserve(int room) {
    if (size + room > bytes.length) bytes = Arrays.copyOf(bytes, 2 * size + room);
  }
}
