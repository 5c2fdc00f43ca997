package katabook.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import katabook.agent.Json;

/** A statement, function or branch, with the text that counts it: see coverage/site.ts. */
final class Site {
  private final Map<String, Object> json;
  private final List<Object> arms = new ArrayList<>();
  private final List<Object> insertions = new ArrayList<>();

  Site(String kind, String name, int start, int end) {
    json = Json.object("kind", kind, "name", name, "start", start, "end", end);
    json.put("arms", arms);
    json.put("insertions", insertions);
  }

  /** A call that reports the site, and is true. */
  String probe() {
    return "#0";
  }

  /** Adds an arm to a branch, and gives the call that reports it. */
  String arm(int start, int end) {
    arms.add(Json.object("start", start, "end", end));
    return "#" + (arms.size() - 1);
  }

  void insert(int at, int order, String text) {
    insertions.add(Json.object("at", at, "order", order, "text", text));
  }

  Map<String, Object> json() {
    return json;
  }
}
