package katabook.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A reply that no `catch` in a check may hide. */
final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Map<String, Object> fields;

  Fault(String status, String message) {
    super(message, null, false, false);
    fields = Json.object("status", status, "message", message);
  }

  Fault at(List<Object> trace) {
    fields.put("trace", trace);
    return this;
  }

  Fault among(String wanted, Collection<String> found) {
    fields.put("wanted", wanted);
    fields.put("found", new ArrayList<>(new TreeSet<>(found)));
    return this;
  }

  Map<String, Object> reply() {
    return Json.object("fault", fields);
  }
}
