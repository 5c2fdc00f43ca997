package katabook.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the compact JSON that the grader writes, an object a line. A whole number is a Long. */
public final class JsonLines extends BufferedReader {
  private String line;
  private int at;

  public JsonLines(InputStream source) {
    super(new InputStreamReader(source, StandardCharsets.UTF_8));
  }

  /** Null at the end of the stream. */
  public Map<String, Object> next() throws IOException {
    line = readLine();
    at = 0;
    try {
      return line == null ? null : Json.asObject(value());
    } finally {
      // A long line would count against the student's memory.
      line = null;
    }
  }

  private Object value() {
    return switch (line.charAt(at++)) {
      case '{' -> object();
      case '[' -> list();
      case '"' -> string();
      default -> word();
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
    char next = line.charAt(at);
    if (next == closer || next == ',') at++;
    return next != closer;
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    for (char next; (next = line.charAt(at++)) != '"'; ) {
      string.append(next == '\\' ? escaped() : next);
    }
    return string.toString();
  }

  private char escaped() {
    char code = line.charAt(at++);
    if (code != 'u') return "\n\r\t\b\f\"\\/".charAt("nrtbf\"\\/".indexOf(code));
    at += 4;
    return (char) Integer.parseInt(line, at - 4, at, 16);
  }

  private Object word() {
    int start = at - 1;
    while (",]}".indexOf(line.charAt(at)) < 0) at++;
    String word = line.substring(start, at);
    if (word.equals("null")) return null;
    if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
    if (word.contains(".") || word.contains("e")) return Double.valueOf(word);
    return Long.valueOf(word);
  }
}
