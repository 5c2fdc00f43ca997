package katabook.agent;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a notebook's cells, whose classes join the submission's until a reset: see cells/index.ts. */
final class Cells {
  private static final int MAX_SHOWN = 100_000;

  /** The name of each class's cell, by its binary name. */
  final Map<String, String> cellOf = new ConcurrentHashMap<>();

  Map<String, Object> run(Map<String, Object> cell, Classes classes)
      throws ReflectiveOperationException, IOException {
    define(cell, classes);
    Object last = null;
    for (Object step : Json.asList(cell.get("steps"))) {
      last = classes.load((String) step).getConstructor().newInstance();
    }
    if (!(cell.get("valueField") instanceof String field)) return Json.object("value", null);
    return Json.object("value", show(last.getClass().getField(field).get(last)));
  }

  /** A loader takes classes from files, so they lie in the folder for a moment. */
  private void define(Map<String, Object> cell, Classes classes) throws IOException {
    List<String> names = new ArrayList<>();
    try {
      for (Object item : Json.asList(cell.get("classes"))) {
        Map<String, Object> entry = Json.asObject(item);
        String name = (String) entry.get("name");
        names.add(name);
        cellOf.put(name, (String) cell.get("name"));
        Files.write(fileOf(name), Base64.getDecoder().decode((String) entry.get("bytes")));
      }
      for (String name : names) classes.load(name);
    } finally {
      for (String name : names) Files.deleteIfExists(fileOf(name));
    }
  }

  private static Path fileOf(String binaryName) {
    return Path.of(Classes.pathOf(binaryName));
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
