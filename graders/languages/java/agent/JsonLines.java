package katabook.agent;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the compact JSON that the grader writes, an object a line. A whole number is a Long.
 *
 * <p>It works on bytes because most agents end before much of them is compiled, and in the
 * interpreter each `charAt` is five calls.
 */
public final class JsonLines {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream source;
  private byte[] bytes = new byte[BUFFER_BYTES];
  private int at;
  private int nextLine;
  private int end;

  public JsonLines(InputStream source) {
    this.source = source;
  }

  /** Null at the end of the stream. */
  public Map<String, Object> next() throws IOException {
    // The room for a long line would count against the student's memory.
    if (nextLine == end && bytes.length > BUFFER_BYTES) makeRoom();
    int length = 0;
    do {
      if (nextLine + length == end && !fill()) return null;
    } while (bytes[nextLine + length++] != '\n');
    at = nextLine;
    nextLine += length;
    return Json.asObject(value());
  }

  /** Whether another line has begun, so that the rest of it is on its way. */
  boolean hasMoreAtHand() {
    return nextLine < end;
  }

  /** It needs no memory. False at the end of the stream. */
  boolean skipLine() throws IOException {
    do {
      while (nextLine < end) {
        if (bytes[nextLine++] == '\n') return true;
      }
      nextLine = end = 0;
    } while (fill());
    return false;
  }

  private boolean fill() throws IOException {
    if (end == bytes.length) makeRoom();
    int count = source.read(bytes, end, Math.min(BUFFER_BYTES, bytes.length - end));
    end += Math.max(0, count);
    return count > 0;
  }

  private void makeRoom() {
    int unread = end - nextLine;
    bytes = Arrays.copyOfRange(bytes, nextLine, nextLine + Math.max(BUFFER_BYTES, 2 * unread));
    nextLine = 0;
    end = unread;
  }

  private Object value() {
    return switch (bytes[at++]) {
      case '{' -> object();
      case '[' -> list();
      case '"' -> string();
      case 't' -> word(3, true);
      case 'f' -> word(4, false);
      case 'n' -> word(3, null);
      default -> number(at - 1);
    };
  }

  private Map<String, Object> object() {
    Map<String, Object> object = new HashMap<>();
    while (hasItemBefore('}')) {
      String key = (String) value();
      at++;
      object.put(key, value());
    }
    return object;
  }

  private List<Object> list() {
    List<Object> list = new ArrayList<>();
    while (hasItemBefore(']')) list.add(value());
    return list;
  }

  private boolean hasItemBefore(char closer) {
    byte next = bytes[at];
    if (next == closer || next == ',') at++;
    return next != closer;
  }

  private String string() {
    String run = plainRun();
    if (bytes[at++] == '"') return run;
    StringBuilder string = new StringBuilder(run);
    do string.append(escaped()).append(plainRun());
    while (bytes[at++] != '"');
    return string.toString();
  }

  private char escaped() {
    byte code = bytes[at++];
    if (code != 'u') return "\n\r\t\b\f\"\\/".charAt("nrtbf\"\\/".indexOf(code));
    at += 4;
    return (char) Integer.parseInt(textFrom(at - 4), 16);
  }

  /** Up to the next quote or backslash. */
  private String plainRun() {
    int start = at;
    while (bytes[at] != '"' && bytes[at] != '\\') at++;
    return textFrom(start);
  }

  private Object word(int rest, Object value) {
    at += rest;
    return value;
  }

  private Object number(int start) {
    boolean isWhole = true;
    for (byte next; (next = bytes[at]) != ',' && next != ']' && next != '}'; at++) {
      isWhole &= next != '.' && next != 'e';
    }
    return isWhole ? (Object) Long.valueOf(textFrom(start)) : Double.valueOf(textFrom(start));
  }

  private String textFrom(int start) {
    return new String(bytes, start, at - start, StandardCharsets.UTF_8);
  }
}
