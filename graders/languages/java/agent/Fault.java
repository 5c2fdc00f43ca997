package katabook.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A reply that no `catch` in a check may hide. */
final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final String OURS = "broken";

  private final transient Map<String, Object> fields;

  Fault(String status, String message) {
    super(message, null, false, false);
    fields = Json.object("status", status, "message", message);
  }

  /** A failure of ours, which leaves the submission ungraded. */
  static Fault ofAgent(Throwable failure) {
    return new Fault(OURS, failure.toString());
  }

  /** A lack of the machine's, which also leaves it ungraded. */
  static Fault ofMachine(String advice) {
    return new Fault(OURS, advice);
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
    if (fields.get("status").equals(OURS)) return Json.object(OURS, getMessage());
    return Json.object("fault", fields);
  }
}
