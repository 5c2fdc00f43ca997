package katabook.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the build made: see `JavaProgram` in build/index.ts. */
final class Program {
  private static final int MAX_FRAMES = 200;

  /** `name` has the classes around it, as in `Outer.Inner`, and no package. */
  record Compiled(String binaryName, String name, String file, boolean isCompact) {}

  /** In order of precedence, for when two have one name. */
  final Map<String, Compiled> classes = new LinkedHashMap<>();

  final Cells cells = new Cells();

  /** See jvm-sharing.ts. */
  final Set<Object> harmless;

  final boolean processPerPart;
  final boolean needsSystemLoader;

  /** Whether the exercise names its version of Java. */
  final boolean hasRelease;

  /** Which counters of a build for coverage have been sent. */
  final boolean[] reported;

  /** Null unless the build holds JUnit files. */
  final Suites suites;

  private final List<?> errors;
  private final List<?> lost;

  Program(Map<String, Object> json) {
    for (Object item : Json.asList(json.get("classes"))) {
      Map<String, Object> entry = Json.asObject(item);
      String binaryName = (String) entry.get("name");
      String file = (String) entry.get("file");
      boolean isCompact = (Boolean) entry.get("isCompact");
      classes.put(binaryName, new Compiled(binaryName, nameOf(binaryName), file, isCompact));
    }
    errors = Json.asList(json.get("errors"));
    lost = Json.asList(json.get("lost"));
    harmless = new HashSet<>(Json.asList(json.get("harmless")));
    processPerPart = (Boolean) json.get("processPerPart");
    needsSystemLoader = (Boolean) json.get("needsSystemLoader");
    hasRelease = (Boolean) json.get("hasRelease");
    reported = new boolean[json.get("counters") instanceof Long count ? count.intValue() : 0];
    Object plan = json.get("suites");
    suites = plan == null ? null : new Suites(this, Json.asObject(plan));
  }

  Fault notCompiled(int error) {
    Map<String, Object> entry = Json.asObject(errors.get(error));
    return new Fault("not-compiled", (String) entry.get("message")).at(List.of(entry.get("place")));
  }

  /** The fault for a class or a file that did not compile as a whole, or else null. */
  Fault lostClass(String name) {
    return lostMember(name, null);
  }

  /** The fault for a member that the build could not keep as it was declared, or else null. */
  Fault lostMember(String className, String member) {
    for (Object item : lost) {
      Map<String, Object> entry = Json.asObject(item);
      boolean same = Objects.equals(member, entry.get("member"));
      if (same && isNamed((String) entry.get("owner"), className)) {
        return notCompiled(((Long) entry.get("error")).intValue());
      }
    }
    return null;
  }

  /** The fault for the first `Lost` (see losses.ts) with these keys and values, or else null. */
  Fault lostWith(Object... pairs) {
    for (Object item : lost) {
      Map<String, Object> entry = Json.asObject(item);
      if (entry.entrySet().containsAll(Json.object(pairs).entrySet())) {
        return notCompiled(((Long) entry.get("error")).intValue());
      }
    }
    return null;
  }

  /** The fault for a file's first compile error, or else null. */
  Fault errorIn(String file) {
    for (int error = 0; error < errors.size(); error++) {
      Object place = Json.asObject(errors.get(error)).get("place");
      if (Json.asObject(place).get("file").equals(file)) return notCompiled(error);
    }
    return null;
  }

  static String nameOf(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1).replace('$', '.');
  }

  static boolean isNamed(String qualified, String name) {
    return qualified.equals(name) || qualified.endsWith("." + name);
  }

  List<Object> trace(Throwable thrown) {
    List<Object> frames = new ArrayList<>();
    for (StackTraceElement element : thrown.getStackTrace()) {
      Compiled owner = classes.get(element.getClassName());
      String file = owner == null ? cells.cellOf.get(element.getClassName()) : owner.file();
      if (file == null || element.getLineNumber() < 1) continue;
      Map<String, Object> frame = Json.object("file", file, "line", element.getLineNumber());
      String method = element.getMethodName();
      // A cell's class has a made-up name, which is left out.
      if (owner != null) frame.put("name", frameName(owner.name(), method));
      else if (!method.startsWith("<") && !method.contains("$")) frame.put("name", method);
      frames.add(frame);
      if (frames.size() == MAX_FRAMES) break;
    }
    return frames;
  }

  private static String frameName(String owner, String method) {
    if (method.startsWith("lambda$") && method.lastIndexOf('$') > "lambda$".length()) {
      return frameName(owner, method.substring("lambda$".length(), method.lastIndexOf('$')));
    }
    return switch (method) {
      case "<init>", "new" -> "new " + owner;
      case "<clinit>", "static", "null" -> owner;
      default -> owner + "." + method;
    };
  }
}
