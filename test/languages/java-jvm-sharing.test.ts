// Which code may share a JVM. That each way gives the plain runtime's answers is in test/differential/.

import { expect } from 'chai';
import { java } from '../../graders/languages/java';
import type { JavaProgram } from '../../graders/languages/java/build';
import { sharedGrader } from '../support/grade';
import { needs } from '../support/needs';
import { workOf } from './java-coverage-support';

const TYPES = `
  enum Suit { CLUB }
  class Plain {}
  class Keyed { String name; public int hashCode() { return Objects.hash(name, 1); } public String toString() { return name; } }
  class Heir extends Keyed {}
  interface Shape {}
  record Point(int x, String y) {}
  record Card(Suit suit) {}
  record Chain(Chain next, List<Integer> items) {}
  record Pair<L, R>(L left, R right) {}`;

/** Members of a class, by the most that they may share. */
const MEMBERS = {
  'a JVM that is used again': [
    'Map<String, Plain> m = new HashMap<>(); Set<Heir> s = new HashSet<>(); Set<List<Integer>> l = new HashSet<>();',
    'Set<Point> p = new HashSet<>(); Set<Chain> c = new HashSet<>(); Set<Pair<Long, Keyed>> q = new HashSet<>();',
    'Set<Suit> a = new LinkedHashSet<>(), b = EnumSet.allOf(Suit.class), c = new TreeSet<>(), d = Set.of(Suit.CLUB);',
    'private final Map<Plain, Integer> m; A() { this.m = new HashMap<>(); } int f(Plain p) { m.put(p, 1); return m.size(); }',
    '<T> boolean f(T x) { Set<T> seen = new HashSet<>(); return seen.add(x); }',
    'Object f(Stream<String> s) { return s.collect(Collectors.groupingBy(String::length, Collectors.toSet())); }',
    'Object f(Stream<String> s) { return s.collect(Collectors.toCollection(HashSet::new)); }',
    'Object f(Stream<Suit> s) { return s.collect(Collectors.groupingBy(x -> x, TreeMap::new, Collectors.counting())); }',
    'int f(int[][] a, String s) { return Arrays.deepHashCode(a) + Arrays.hashCode(a[0]) + s.hashCode() + Double.hashCode(1); }',
    '<T> String f(T x, Object o, Keyed k, char[] c) { return "" + x + o + k + Suit.CLUB + x.toString() + String.valueOf(c); }',
    'void f() throws Exception { assert true; Thread.sleep(1); System.setOut(System.err); new Scanner(new java.io.File("a")).close(); System.exit(0); }',
    'String f() { return String.format(Locale.US, "%s %f", java.time.LocalDate.now(), Math.random()); }',
  ],
  'a JVM that is then replaced': [
    'void f() { System.setProperty("a", "b"); }',
    'void f() { Locale.setDefault(Locale.GERMANY); }',
    'void f() { new Thread().start(); }',
    'Object f() { return java.util.logging.Logger.getGlobal(); }',
    'long f(List<Integer> all) { return all.parallelStream().count(); }',
    'Object f(java.lang.reflect.Method m) throws Exception { return m.invoke(null); }',
    'Runnable f() { return System::gc; }',
    'protected void finalize() {}',
  ],
  'a JVM for each part': [
    'Set<Suit> s = new HashSet<>();',
    'Map<Plain, String> m = new HashMap<>();',
    'Set<Shape> s = new HashSet<>();',
    'Set<Card> s = new HashSet<>();',
    'Set<Pair<String, Suit>> s = new HashSet<>();',
    'Set<List<int[]>> s = new HashSet<>();',
    'Set s = new HashSet();',
    'Object s = new HashSet<Suit>() {};',
    'class Bag<T> extends HashMap<T, Integer> {}',
    'private Set<Suit> s = new HashSet<>(); Object f(A other) { return other.s.iterator().next(); }',
    'void f() { Set<Suit> s = new HashSet<>(); for (Suit one : s) {} }',
    'Object f(Stream<Suit> s) { return s.collect(Collectors.toSet()); }',
    'Object f(Stream<Card> s) { return s.collect(Collectors.groupingBy(Card::suit)); }',
    'Object f(Stream<Suit> s) { return s.collect(Collectors.toCollection(HashSet::new)); }',
    'int f(Suit s) { return Objects.hash("a", s); }',
    'int f() { return hashCode(); }',
    'public int hashCode() { return super.hashCode(); }',
    'int f(int[][] a) { return Arrays.hashCode(a); }',
    'Object f() { return Comparator.comparing(Plain::hashCode); }',
    'int f() { return System.identityHashCode(""); }',
    'String f() { return "" + new Plain(); }',
    'int f() { return new Object().toString().length(); }',
    'long f() { return Thread.currentThread().getId(); }',
    'void f() { System.setProperty("user.timezone", "Asia/Tokyo"); }',
  ],
  "the JVM's own class loader": [
    'Object f() { return getClass().getClassLoader(); }',
    'Object f() { return Thread.currentThread().getContextClassLoader(); }',
    'String f(Object o) { try { return (String) o; } catch (ClassCastException e) { return e.getMessage(); } }',
  ],
};

describe('Sharing a JVM between the parts of Java code', () => {
  needs('java');
  async function sharingOf(members: string) {
    const toolchain = await sharedGrader().toolchain(java);
    const text = `import java.util.*; import java.util.stream.*; class A { ${members} } ${TYPES}`;
    const { errors, processPerPart, program } = await toolchain.build(
      ...workOf({ 'A.java': text }),
    );
    expect(errors).to.eql([]);
    const { needsSystemLoader, harmless } = program as JavaProgram;
    const steps = [
      true,
      !harmless.includes('A'),
      processPerPart,
      processPerPart && needsSystemLoader,
    ];
    return Object.keys(MEMBERS)[steps.lastIndexOf(true)];
  }

  for (const [sharing, samples] of Object.entries(MEMBERS)) {
    it(`takes ${sharing} where that is due`, async () => {
      const wrong = [];
      for (const members of samples) {
        const found = await sharingOf(members);
        if (found !== sharing) wrong.push(`${members} took ${found}`);
      }
      expect(wrong).to.eql([]);
    });
  }
});
