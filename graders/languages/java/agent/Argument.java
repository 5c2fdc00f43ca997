package katabook.agent;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A value from the grader, which takes its Java type only when it meets a parameter. */
abstract class Argument {
  static final int NO_FIT = Integer.MAX_VALUE;

  /** How far the type is from the value's own. Lower is better. */
  abstract int cost(Type type);

  /** Only for a type that fits. */
  abstract Object as(Type type);

  /** The type that a Java programmer would say it has. */
  abstract String typeName();

  static List<Argument> listOf(Object wires, World world) {
    List<Argument> arguments = new ArrayList<>();
    for (Object wire : Json.asList(wires)) arguments.add(of(wire, world));
    return arguments;
  }

  static Argument of(Object wire, World world) {
    if (wire instanceof List<?>) return Group.list(listOf(wire, world));
    if (wire instanceof String text) return Single.loose(text.intern());
    if (wire instanceof Long whole) return Single.whole(whole);
    if (!(wire instanceof Map<?, ?> tagged)) return Single.loose(wire);

    if (tagged.containsKey("handle"))
      return Single.exact(world.values.objectOf(tagged.get("handle")));
    if (tagged.containsKey("class"))
      return Single.exact(world.classes.named((String) tagged.get("class")));
    if (tagged.containsKey("float"))
      return Single.loose(Double.valueOf((String) tagged.get("float")));
    if (tagged.containsKey("int")) {
      BigInteger big = new BigInteger((String) tagged.get("int"));
      return big.bitLength() < Long.SIZE ? Single.whole(big.longValue()) : Single.loose(big);
    }
    if (tagged.containsKey("as")) {
      return ((Single) of(tagged.get("value"), world)).forced((String) tagged.get("as"));
    }
    if (tagged.get("function") instanceof Long number) {
      return world.values.callback(number, ((Long) tagged.get("arity")).intValue(), world);
    }
    if (tagged.containsKey("tuple")) return of(tagged.get("tuple"), world);
    if (tagged.containsKey("set")) return Group.set(listOf(tagged.get("set"), world));

    List<Argument> keys = new ArrayList<>();
    List<Argument> items = new ArrayList<>();
    for (Object pair : Json.asList(tagged.get(tagged.containsKey("map") ? "map" : "object"))) {
      keys.add(of(Json.asList(pair).get(0), world));
      items.add(of(Json.asList(pair).get(1), world));
    }
    return Group.map(keys, items);
  }

  static Class<?> erasure(Type type) {
    if (type instanceof Class<?> plain) return plain;
    if (type instanceof ParameterizedType generic) return (Class<?>) generic.getRawType();
    if (type instanceof GenericArrayType) return erasure(componentOf(type)).arrayType();
    return erasure(bound(type));
  }

  /** What a wildcard or a type variable stands for. Any other type is itself. */
  static Type bound(Type type) {
    if (type instanceof TypeVariable<?> variable) return bound(variable.getBounds()[0]);
    if (!(type instanceof WildcardType wildcard)) return type;
    Type[] lower = wildcard.getLowerBounds();
    return bound(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0]);
  }

  static Type componentOf(Type array) {
    if (array instanceof GenericArrayType generic) return generic.getGenericComponentType();
    return erasure(array).getComponentType();
  }
}
