package katabook.agent;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** An argument that is not a collection. */
final class Single extends Argument {
  /** Where a supertype of the value's box, such as Object or Number, stands in an order. */
  private static final Class<?> SUPERTYPE = Void.class;

  private static final List<Class<?>> FOR_INT =
      List.of(
          int.class,
          long.class,
          double.class,
          float.class,
          Integer.class,
          Long.class,
          Double.class,
          Float.class,
          SUPERTYPE,
          short.class,
          byte.class,
          Short.class,
          Byte.class,
          BigInteger.class,
          BigDecimal.class);
  private static final List<Class<?>> FOR_DOUBLE =
      List.of(double.class, Double.class, SUPERTYPE, float.class, Float.class, BigDecimal.class);
  private static final List<Class<?>> FOR_BIG =
      List.of(BigInteger.class, double.class, Double.class, SUPERTYPE, BigDecimal.class);
  private static final List<Class<?>> FOR_STRING =
      List.of(String.class, SUPERTYPE, char.class, Character.class);
  private static final List<Class<?>> FOR_BOOLEAN =
      List.of(boolean.class, Boolean.class, SUPERTYPE);
  private static final List<Class<?>> FOR_OBJECT = List.of(SUPERTYPE);
  private static final List<Class<?>> FOR_CHAR =
      List.of(char.class, int.class, long.class, float.class, double.class, SUPERTYPE);
  private static final List<Class<?>> WIDENING =
      List.of(byte.class, short.class, int.class, long.class, float.class, double.class, SUPERTYPE);

  private final Object value;

  /** The types that it may take, best first. */
  private final List<Class<?>> order;

  /** Java widens an int or a long to a floating type even where that rounds it. */
  private final boolean mayRound;

  private Single(Object value, List<Class<?>> order) {
    this(value, order, false);
  }

  private Single(Object value, List<Class<?>> order, boolean mayRound) {
    this.mayRound = mayRound;
    this.value = value;
    this.order = order;
  }

  static Single whole(long value) {
    return new Single(value == (int) value ? (Object) (int) value : (Object) value, FOR_INT);
  }

  static Single loose(Object value) {
    if (value instanceof String) return new Single(value, FOR_STRING);
    if (value instanceof Double) return new Single(value, FOR_DOUBLE);
    if (value instanceof Boolean) return new Single(value, FOR_BOOLEAN);
    return new Single(value, value == null ? FOR_OBJECT : FOR_BIG);
  }

  static Single exact(Object object) {
    return new Single(object, FOR_OBJECT);
  }

  /** A value of just that type, which widens and boxes as it would in Java. */
  Single forced(String type) {
    if (type.equals("copy")) return loose(new String(((String) value).toCharArray()));
    if (type.equals("char")) {
      char letter =
          value instanceof Number code ? (char) code.intValue() : ((String) value).charAt(0);
      return new Single(letter, FOR_CHAR);
    }
    Number number = (Number) value;
    return switch (type) {
      case "byte" -> widening(number.byteValue(), byte.class);
      case "short" -> widening(number.shortValue(), short.class);
      case "int" -> widening(number.intValue(), int.class);
      case "long" -> widening(number.longValue(), long.class);
      case "float" -> widening(number.floatValue(), float.class);
      default -> widening(number.doubleValue(), double.class);
    };
  }

  private static Single widening(Object value, Class<?> type) {
    return new Single(value, WIDENING.subList(WIDENING.indexOf(type), WIDENING.size()), true);
  }

  @Override
  int cost(Type type) {
    Class<?> target = erasure(type);
    if (value == null) return target.isPrimitive() ? NO_FIT : 0;
    int place = target == SUPERTYPE ? -1 : order.indexOf(target);
    if (place >= 0) return convert(target) == null ? NO_FIT : place;
    return target.isInstance(value) ? order.indexOf(SUPERTYPE) : NO_FIT;
  }

  @Override
  Object as(Type type) {
    return value == null ? null : convert(erasure(type));
  }

  @Override
  String typeName() {
    if (value == null) return "null";
    if (value instanceof Long && order == FOR_INT) return "long";
    return Failures.simpleName(order == FOR_OBJECT ? value.getClass() : order.get(0));
  }

  /** Null when something would be lost. */
  private Object convert(Class<?> target) {
    if (target.isInstance(value) || target == boolean.class) return value;
    if (target == char.class || target == Character.class) {
      if (!(value instanceof String text)) return value;
      return text.length() == 1 ? (Object) text.charAt(0) : null;
    }
    Number number = value instanceof Character letter ? (Number) (int) letter : (Number) value;
    if (target == BigDecimal.class) {
      return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.toString()) : null;
    }
    if (target == double.class || target == Double.class) {
      return fits(number, number.doubleValue()) ? (Object) number.doubleValue() : null;
    }
    if (target == float.class || target == Float.class) {
      return fits(number, number.floatValue()) ? (Object) number.floatValue() : null;
    }
    long whole = number.longValue();
    if (target == long.class || target == Long.class) return whole;
    if (target == BigInteger.class) return BigInteger.valueOf(whole);
    if (target == int.class || target == Integer.class) {
      return whole == (int) whole ? (Object) (int) whole : null;
    }
    if (target == short.class || target == Short.class) {
      return whole == (short) whole ? (Object) (short) whole : null;
    }
    return whole == (byte) whole ? (Object) (byte) whole : null;
  }

  private boolean fits(Number number, double converted) {
    if (mayRound) return true;
    if (!(number instanceof Long || number instanceof BigInteger)) {
      return Double.compare(number.doubleValue(), converted) == 0;
    }
    return Double.isFinite(converted)
        && new BigDecimal(converted).compareTo(new BigDecimal(number.toString())) == 0;
  }
}
