package katabook.agent;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses among methods or constructors of one name, as near to Java's way as loose values allow.
 */
final class Overloads {
  /** A candidate, with the parameter type that each argument meets. */
  record Match(Executable target, boolean spread, Type[] types, int[] costs) {
    Object[] convert(List<Argument> arguments) {
      Type[] declared = parametersOf(target);
      Object[] values = new Object[declared.length];
      for (int i = 0; i < values.length; i++) {
        boolean gathers = spread && i == values.length - 1;
        Argument argument =
            gathers ? Group.list(arguments.subList(i, arguments.size())) : arguments.get(i);
        values[i] = argument.as(declared[i]);
      }
      return values;
    }

    /** What the argument at `index` became. */
    Object passed(Object[] values, int index) {
      int last = values.length - 1;
      return spread && index >= last ? ((Object[]) values[last])[index - last] : values[index];
    }

    private boolean isAtLeastAsGoodAs(Match other) {
      for (int i = 0; i < costs.length; i++) {
        if (costs[i] > other.costs[i]) return false;
        if (costs[i] < other.costs[i]) continue;
        if (!Argument.erasure(other.types[i]).isAssignableFrom(Argument.erasure(types[i]))) {
          return false;
        }
      }
      return true;
    }
  }

  /** Null when none fits. Variable arity is tried only after fixed arity, as in Java. */
  static Match choose(
      String name, List<? extends Executable> candidates, List<Argument> arguments) {
    List<Match> matches = applicable(candidates, arguments, false);
    if (matches.isEmpty()) matches = applicable(candidates, arguments, true);
    if (matches.size() < 2) return matches.isEmpty() ? null : matches.get(0);

    List<Match> best = new ArrayList<>();
    for (Match match : matches) {
      if (!isBeaten(match, matches)) best.add(match);
    }
    if (best.size() == 1) return best.get(0);
    String choices = signatures(name, best.stream().map(Match::target).toList());
    throw Fault.notFound(
        "The call " + wanted(name, arguments) + " fits " + choices + " equally well.");
  }

  static String wanted(String name, List<Argument> arguments) {
    return arguments.stream().map(Argument::typeName).collect(joining(", ", name + "(", ")"));
  }

  /** Sorted, because reflection lists members in no fixed order. */
  static String signatures(String name, List<? extends Executable> candidates) {
    return candidates.stream().map(one -> signature(name, one)).sorted().collect(joining(" and "));
  }

  private static String signature(String name, Executable member) {
    String types = Stream.of(parametersOf(member)).map(Type::getTypeName).collect(joining(", "));
    String simple = types.replaceAll("[\\p{L}\\p{N}_]+[.$]", "");
    return name + "(" + (member.isVarArgs() ? simple.replaceFirst("..$", "...") : simple) + ")";
  }

  private static boolean isBeaten(Match match, List<Match> matches) {
    for (Match other : matches) {
      if (other.isAtLeastAsGoodAs(match) && !match.isAtLeastAsGoodAs(other)) return true;
    }
    return false;
  }

  private static List<Match> applicable(
      List<? extends Executable> candidates, List<Argument> arguments, boolean spread) {
    List<Match> matches = new ArrayList<>();
    for (Executable candidate : candidates) {
      int count = candidate.getParameterCount();
      boolean arityFits =
          spread
              ? candidate.isVarArgs() && arguments.size() >= count - 1
              : arguments.size() == count;
      if (!arityFits) continue;
      Type[] declared = parametersOf(candidate);
      Type[] types = new Type[arguments.size()];
      int[] costs = new int[types.length];
      boolean fits = true;
      for (int i = 0; fits && i < types.length; i++) {
        boolean gathered = spread && i >= count - 1;
        types[i] = gathered ? Argument.componentOf(declared[count - 1]) : declared[i];
        costs[i] = arguments.get(i).cost(types[i]);
        fits = costs[i] != Argument.NO_FIT;
      }
      if (fits) matches.add(new Match(candidate, spread, types, costs));
    }
    return matches;
  }

  /** An inner class's constructor has a first parameter that its generic signature leaves out. */
  private static Type[] parametersOf(Executable candidate) {
    Type[] generic = candidate.getGenericParameterTypes();
    return generic.length == candidate.getParameterCount()
        ? generic
        : candidate.getParameterTypes();
  }
}
