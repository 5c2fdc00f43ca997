package katabook.agent;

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

  static Fault notFound(String message) {
    return new Fault("not-found", message);
  }

  /** A failure of ours, or a lack of the machine's, which leaves the submission ungraded. */
  static Fault broken(String message) {
    return new Fault(OURS, message);
  }

  Fault at(List<?> trace) {
    fields.put("trace", trace);
    return this;
  }

  Fault among(String wanted, Collection<String> found) {
    fields.put("wanted", wanted);
    fields.put("found", List.copyOf(new TreeSet<>(found)));
    return this;
  }

  Map<String, Object> reply() {
    if (fields.get("status").equals(OURS)) return Json.object(OURS, getMessage());
    return Json.object("fault", fields);
  }
}
