package katabook.agent;

import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Chooses among methods or constructors of one name, as near to Java's way as loose values allow.
 */
final class Overloads {
  private Overloads() {}

  /** A candidate, with the parameter type that each argument meets. */
  static final class Match {
    final Executable target;
    private final Type[] declared;
    private final Type[] types;
    private final int[] costs;
    private final boolean spread;

    private Match(Executable target, Type[] declared, int count, boolean spread) {
      this.target = target;
      this.declared = declared;
      this.spread = spread;
      types = new Type[count];
      costs = new int[count];
    }

    Object[] convert(List<Argument> arguments) {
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
    List<Executable> tied = new ArrayList<>();
    for (Match match : matches) {
      if (isBeaten(match, matches)) continue;
      best.add(match);
      tied.add(match.target);
    }
    if (best.size() == 1) return best.get(0);
    String choices = signatures(name, tied, " and ");
    throw new Fault(
        "not-found", "The call " + wanted(name, arguments) + " fits " + choices + " equally well.");
  }

  static String wanted(String name, List<Argument> arguments) {
    List<String> types = new ArrayList<>();
    for (Argument argument : arguments) types.add(argument.typeName());
    return name + "(" + String.join(", ", types) + ")";
  }

  /** Sorted, because reflection lists members in no fixed order. */
  static String signatures(String name, List<? extends Executable> candidates, String joint) {
    List<String> signatures = new ArrayList<>();
    for (Executable candidate : candidates) {
      List<String> types = new ArrayList<>();
      for (Type type : parametersOf(candidate)) types.add(withoutPackages(type.getTypeName()));
      String list = String.join(", ", types);
      if (candidate.isVarArgs()) list = list.substring(0, list.length() - 2) + "...";
      signatures.add(name + "(" + list + ")");
    }
    Collections.sort(signatures);
    return String.join(joint, signatures);
  }

  private static String withoutPackages(String typeName) {
    return typeName.replaceAll("[\\p{L}\\p{N}_]+[.$]", "");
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
      Match match = new Match(candidate, parametersOf(candidate), arguments.size(), spread);
      boolean fits = true;
      for (int i = 0; fits && i < arguments.size(); i++) {
        boolean gathered = spread && i >= count - 1;
        match.types[i] =
            gathered ? Argument.componentOf(match.declared[count - 1]) : match.declared[i];
        match.costs[i] = arguments.get(i).cost(match.types[i]);
        fits = match.costs[i] != Argument.NO_FIT;
      }
      if (fits) matches.add(match);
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
