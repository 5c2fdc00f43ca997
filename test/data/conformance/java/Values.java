import java.util.*;

public class Values {
    public static Object echo(Object value) { return value; }
    public static boolean negate(boolean value) { return !value; }
    public static int add(int a, int b) { return a + b; }
    public static double half(double value) { return value / 2; }
    public static long successor(long value) { return value + 1; }
    public static double[] specials() { return new double[] {Double.NaN, 1 / 0.0, -1 / 0.0}; }
    public static char firstLetter(String text) { return text.charAt(0); }
    public static boolean isVowel(char letter) { return "aeiou".indexOf(letter) >= 0; }
    public static void nothing() {}
    public static int[][] grid() { return new int[][] {{1, 2}, {3}}; }
    public static List<String> words() { return List.of("a", "b"); }
    public static Map<String, Integer> ages() { return new TreeMap<>(Map.of("a", 1, "b", 2)); }
    public static Set<Integer> primes() { return Set.of(2, 3, 5); }
    public static void sortInPlace(int[] numbers) { Arrays.sort(numbers); }
    public static void markCorner(int[][] grid) { grid[0][0] = 9; }
    public static void append(List<String> words, String word) { words.add(word); }
    public static void put(Map<String, Integer> map, String key, int value) { map.put(key, value); }
    public static void include(Set<Integer> set, int value) { set.add(value); }
    public static void appendThenThrow(List<String> words) { words.add("late"); throw new Refusal("no"); }
    public static Object foreign() { return new Object(); }
    public static boolean isLiteral(String text) { return text == "Black"; }

    public static Object nested(int depth) {
        Object value = 0;
        for (int i = 0; i < depth; i++) value = List.of(value);
        return value;
    }

    public static Object cyclic() {
        List<Object> list = new ArrayList<>();
        list.add(list);
        return list;
    }

    public static int[] zeros(int count) { return new int[count]; }

    public static String pick(int value) { return "int"; }
    public static String pick(long value) { return "long"; }
    public static String pick(double value) { return "double"; }
    public static String pick(Object value) { return "Object"; }
    public static String widen(double value) { return "double"; }
    public static String widen(Integer value) { return "Integer"; }
    public static String tie(String value) { return "String"; }
    public static String tie(Counter value) { return "Counter"; }
}
