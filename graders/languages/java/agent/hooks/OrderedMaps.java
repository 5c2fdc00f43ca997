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

  /** Keys and values in turn. */
  static Map<Object, Object> of(Object... pairs) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[pairs.length / 2];
    for (int i = 0; i < entries.length; i++) entries[i] = Map.entry(pairs[2 * i], pairs[2 * i + 1]);
    return ofEntries(entries);
  }
}
