package katabook.agent.hooks;

import java.util.List;

/**
 * What a build with the probe `steps` calls: see bytecode/step-probes.ts. A `method` is a constant,
 * its name and then what tells it from all others. This class itself serves a child JVM, and records
 * nothing.
 */
public class Steps {
  private static volatile Steps current = new Steps();

  protected static void install(Steps steps) {
    current = steps;
  }

  protected void entered(Class<?> owner, String method) {}

  protected void constructed() {}

  protected void left(String method, boolean hasValue, Object value) {}

  /** A list for the values of the variables if they are wanted, or else null. */
  protected List<Object> reached(String method, int line) {
    return null;
  }

  protected void shown(List<?> values, String names) {}

  public static void enter(Class<?> owner, String method) {
    current.entered(owner, method);
  }

  /** A constructor's call of `super` or `this` has returned. */
  public static void built() {
    current.constructed();
  }

  public static void leave(String method) {
    current.left(method, false, null);
  }

  public static void leave(Object value, String method) {
    current.left(method, true, value);
  }

  /** What it gives passes through `with` for each variable, and then to `show`. */
  public static Object line(String method, int line) {
    return current.reached(method, line);
  }

  public static void show(Object values, String names) {
    if (values != null) current.shown((List<?>) values, names);
  }

  @SuppressWarnings("unchecked")
  public static Object with(Object values, Object value) {
    if (values != null) ((List<Object>) values).add(value);
    return values;
  }

  public static Object with(Object values, boolean value) {
    return values == null ? null : with(values, (Object) value);
  }

  public static Object with(Object values, char value) {
    return values == null ? null : with(values, (Object) value);
  }

  public static Object with(Object values, int value) {
    return values == null ? null : with(values, (Object) value);
  }

  public static Object with(Object values, long value) {
    return values == null ? null : with(values, (Object) value);
  }

  public static Object with(Object values, float value) {
    return values == null ? null : with(values, (Object) value);
  }

  public static Object with(Object values, double value) {
    return values == null ? null : with(values, (Object) value);
  }
}
