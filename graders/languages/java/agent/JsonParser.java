package katabook.agent;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the compact JSON that the grader writes. A number becomes a Long if it is whole.
 *
 * <p>It works on bytes because most agents end before much of them is compiled, and in the
 * interpreter each `charAt` is five calls.
 */
final class JsonParser {
  private static final int SHORT = 24;
  private static final int REMEMBERED = 512;

  /** The same few keys and names come in every request. */
  private final String[] knownTexts = new String[REMEMBERED];

  private final byte[][] knownBytes = new byte[REMEMBERED][];
  private byte[] bytes;
  private int at;

  /** Reads one value, which some other byte must follow. */
  Object parse(byte[] source, int start) {
    bytes = source;
    at = start;
    Object value = value();
    bytes = null;
    return value;
  }

  private Object value() {
    return switch (bytes[at]) {
      case '{' -> object();
      case '[' -> list();
      case '"' -> string();
      case 't' -> word(4, Boolean.TRUE);
      case 'f' -> word(5, Boolean.FALSE);
      case 'n' -> word(4, null);
      default -> number();
    };
  }

  private Map<String, Object> object() {
    Map<String, Object> object = new HashMap<>();
    at++;
    while (hasItemBefore('}')) {
      String key = string();
      at++;
      object.put(key, value());
    }
    return object;
  }

  private List<Object> list() {
    List<Object> list = new ArrayList<>();
    at++;
    while (hasItemBefore(']')) list.add(value());
    return list;
  }

  private boolean hasItemBefore(char closer) {
    byte next = bytes[at];
    if (next == closer || next == ',') at++;
    return next != closer;
  }

  private String string() {
    at++;
    String run = plainRun();
    if (bytes[at++] == '"') return run;
    StringBuilder string = new StringBuilder(run);
    do string.append(escape()).append(plainRun());
    while (bytes[at++] != '"');
    return string.toString();
  }

  /** Up to the next quote or backslash. */
  private String plainRun() {
    byte[] source = bytes;
    int start = at;
    int end = start;
    int hash = 0;
    for (byte next; (next = source[end]) != '"' && next != '\\'; end++) hash = 31 * hash + next;
    at = end;
    int length = end - start;
    if (length > SHORT) return new String(source, start, length, StandardCharsets.UTF_8);

    int slot = hash & (REMEMBERED - 1);
    byte[] known = knownBytes[slot];
    int same = known != null && known.length == length ? 0 : -1;
    while (same >= 0 && same < length && known[same] == source[start + same]) same++;
    if (same != length) {
      knownBytes[slot] = new byte[length];
      System.arraycopy(source, start, knownBytes[slot], 0, length);
      knownTexts[slot] = new String(source, start, length, StandardCharsets.UTF_8);
    }
    return knownTexts[slot];
  }

  private char escape() {
    char code = (char) bytes[at++];
    return switch (code) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'u' -> {
        at += 4;
        yield (char) Integer.parseInt(new String(bytes, at - 4, 4, StandardCharsets.UTF_8), 16);
      }
      default -> code;
    };
  }

  private Object word(int length, Object value) {
    at += length;
    return value;
  }

  private Object number() {
    int start = at;
    boolean isNegative = bytes[at] == '-';
    if (isNegative) at++;
    long whole = 0;
    for (byte next; (next = bytes[at]) >= '0' && next <= '9'; at++) whole = 10 * whole + next - '0';
    if (bytes[at] != '.' && bytes[at] != 'e') return isNegative ? -whole : whole;
    while ("+-.e0123456789".indexOf(bytes[at]) >= 0) at++;
    return Double.valueOf(new String(bytes, start, at - start, StandardCharsets.UTF_8));
  }
}
