package katabook.agent;

import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a notebook's cells, whose classes join the submission's until a reset: see cells/index.ts. */
final class Cells {
  private static final int MAX_SHOWN = 100_000;

  private final Map<String, Program.Compiled> classes = new ConcurrentHashMap<>();

  void forget() {
    classes.clear();
  }

  /** Null when no cell has such a class. */
  Program.Compiled get(String binaryName) {
    return classes.get(binaryName);
  }

  /** Adds nothing unless the element is in a cell. Its class has a made-up name, which is left out. */
  void addFrame(StackTraceElement element, List<Object> frames) {
    Program.Compiled owner = classes.get(element.getClassName());
    if (owner == null || element.getLineNumber() < 1) return;
    Map<String, Object> frame = Json.object("file", owner.file(), "line", element.getLineNumber());
    String method = element.getMethodName();
    if (!method.startsWith("<") && !method.contains("$")) frame.put("name", method);
    frames.add(frame);
  }

  Map<String, Object> run(Map<String, Object> cell, Loader loader)
      throws ReflectiveOperationException {
    for (Object item : Json.asList(cell.get("classes"))) {
      Map<String, Object> entry = Json.asObject(item);
      String name = (String) entry.get("name");
      byte[] bytes = Base64.getDecoder().decode((String) entry.get("bytes"));
      classes.put(name, new Program.Compiled(name, name, (String) cell.get("name"), bytes));
    }
    Object last = null;
    for (Object step : Json.asList(cell.get("steps"))) {
      last = loader.load((String) step).getConstructor().newInstance();
    }
    if (!(cell.get("valueField") instanceof String field)) return Json.object("value", null);
    return Json.object("value", show(last.getClass().getField(field).get(last)));
  }

  private static String show(Object value) throws InvocationTargetException {
    // What `System.out.printf` returns is of no interest.
    if (value instanceof PrintStream) return null;
    try {
      String text = textOf(value);
      return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  private static String textOf(Object value) throws NoSuchMethodException {
    if (value == null) return "null";
    if (!value.getClass().isArray()) return Requests.show(value);
    String wrapped = Arrays.deepToString(new Object[] {value});
    return wrapped.substring(1, wrapped.length() - 1);
  }
}
