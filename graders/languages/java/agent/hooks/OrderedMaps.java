package katabook.agent.hooks;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stands in for `Map.of`, whose order the JDK changes on every run. This one keeps the given order.
 */
public final class OrderedMaps {
  private OrderedMaps() {}

  public static Map<Object, Object> copyOf(Map<?, ?> map) {
    return ofEntries(map.entrySet().toArray(new Map.Entry<?, ?>[0]));
  }

  public static Map<Object, Object> ofEntries(Map.Entry<?, ?>... entries) {
    // The JDK's own refuses duplicates and nulls, in its own words.
    Map.ofEntries(entries);
    Map<Object, Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries) map.put(entry.getKey(), entry.getValue());
    return Collections.unmodifiableMap(map);
  }

  public static <T> Collector<T, ?, ?> toUnmodifiableMap(Function<T, ?> key, Function<T, ?> value) {
    return Collectors.collectingAndThen(Collectors.toMap(key, value), OrderedMaps::copyOf);
  }

  public static <T, V> Collector<T, ?, ?> toUnmodifiableMap(
      Function<T, ?> key, Function<T, V> value, BinaryOperator<V> merge) {
    return Collectors.collectingAndThen(Collectors.toMap(key, value, merge), OrderedMaps::copyOf);
  }

  private static Map<Object, Object> ofPairs(Object... pairs) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[pairs.length / 2];
    for (int i = 0; i < entries.length; i++) entries[i] = Map.entry(pairs[2 * i], pairs[2 * i + 1]);
    return ofEntries(entries);
  }

  public static Map<Object, Object> of(Object a, Object b, Object c, Object d) {
    return ofPairs(a, b, c, d);
  }

  public static Map<Object, Object> of(Object a, Object b, Object c, Object d, Object e, Object f) {
    return ofPairs(a, b, c, d, e, f);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h) {
    return ofPairs(a, b, c, d, e, f, g, h);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j, Object k, Object l) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j, k, l);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j, Object k, Object l, Object m, Object n) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j, k, l, m, n);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j, Object k, Object l, Object m, Object n, Object o, Object p) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j, Object k, Object l, Object m, Object n, Object o, Object p, Object q, Object r) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r);
  }

  public static Map<Object, Object> of(
      Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h, Object i,
      Object j, Object k, Object l, Object m, Object n, Object o, Object p, Object q, Object r,
      Object s, Object t) {
    return ofPairs(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t);
  }
}
