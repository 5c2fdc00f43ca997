package katabook.agent;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the compact JSON that the grader writes. A number becomes a Long if it is whole. */
final class JsonParser {
  private final String text;
  private int at;

  private JsonParser(String text) {
    this.text = text;
  }

  static Object parse(String text) {
    return new JsonParser(text).value();
  }

  private Object value() {
    return switch (text.charAt(at)) {
      case '{' -> object();
      case '[' -> list();
      case '"' -> string();
      case 't' -> word("true", true);
      case 'f' -> word("false", false);
      case 'n' -> word("null", null);
      default -> number();
    };
  }

  private Map<String, Object> object() {
    Map<String, Object> object = new LinkedHashMap<>();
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
    char next = text.charAt(at);
    if (next == closer || next == ',') at++;
    return next != closer;
  }

  private String string() {
    StringBuilder string = null;
    int quote = text.indexOf('"', ++at);
    while (true) {
      String run = text.substring(at, quote);
      if (run.indexOf('\\') < 0) {
        at = quote + 1;
        return string == null ? run : string.append(run).toString();
      }
      if (string == null) string = new StringBuilder(run.length());
      while (at < quote) {
        char next = text.charAt(at++);
        string.append(next == '\\' ? escape() : next);
      }
      if (at > quote) quote = text.indexOf('"', at);
    }
  }

  private char escape() {
    char code = text.charAt(at++);
    return switch (code) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'u' -> {
        at += 4;
        yield (char) Integer.parseInt(text, at - 4, at, 16);
      }
      default -> code;
    };
  }

  private Object word(String word, Object value) {
    at += word.length();
    return value;
  }

  private Object number() {
    int start = at;
    boolean whole = true;
    for (char next; "+-.eE0123456789".indexOf(next = text.charAt(at)) >= 0; at++) {
      if (next == '.' || next > '9') whole = false;
    }
    if (whole) return Long.parseLong(text, start, at, 10);
    return Double.valueOf(text.substring(start, at));
  }
}
