package katabook.agent.hooks;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stands in for `Set.of`, whose order the JDK changes on every run. This one keeps the given order.
 */
public final class OrderedSets {
  public static Set<Object> copyOf(Collection<?> items) {
    for (Object item : items) Objects.requireNonNull(item);
    return Collections.unmodifiableSet(new LinkedHashSet<>(items));
  }

  public static Collector<?, ?, ?> toUnmodifiableSet() {
    return Collectors.collectingAndThen(Collectors.toSet(), OrderedSets::copyOf);
  }

  public static Set<Object> of(Object... items) {
    // The JDK's own refuses duplicates and nulls, in its own words.
    Set.of(items);
    return copyOf(Arrays.asList(items));
  }
}
