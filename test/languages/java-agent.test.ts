import { expect } from 'chai';
import { java } from '../../graders/languages/java';
import { findJdk } from '../../graders/languages/java/jdk';
import { grade } from '../support/grade';
import { needs } from '../support/needs';
import { expectOutcomes } from './java-support';

const IMPORTS =
  'import java.io.*; import java.math.*; import java.nio.file.*; import java.util.*; ' +
  'import java.util.concurrent.*; import java.util.function.*; import java.util.random.*;';

const classA = (members: string) => ({ 'A.java': `${IMPORTS} public class A { ${members} }` });

describe('The Java agent', () => {
  needs('java');
  it('chooses among overloads', () =>
    expectOutcomes(
      classA(`
        static String n(long x) { return "long"; }
        static String n(double x) { return "double"; }
        static String n(Object x) { return "Object"; }
        static String wide(float x) { return "float " + x; }
        static String wide(double x) { return "double"; }
        static String small(byte x) { return "byte"; }
        static float single(float x) { return x; }
        static String letter(char x) { return "char " + x; }
        static String many(int first, String... rest) { return first + Arrays.toString(rest); }
        static String many(int first, String one) { return "fixed"; }
        static String array(int[] x) { return "ints"; }
        static String array(double[] x) { return "doubles"; }
        static String grid(char[][] x) { return new String(x[1]); }
        static double sum(List<Double> x) { return x.get(0) + x.get(1); }
        static long lookUp(Map<Character, List<? extends Long>> x) { return x.get('a').get(0); }
        static String kinds(Deque<Integer> x, SortedSet<String> y) { return x.peekLast() + y.first(); }
        static BigInteger twice(BigInteger x) { return x.add(x); }
        static String near(Object x) { return "Object"; }
        static String near(A x) { return "A"; }
        static String tie(String x) { return ""; }
        static String tie(Integer x) { return ""; }
        int instance() { return 1; }
        A() { }
        private A(long x) { }`),
      {
        '[A.n(1), A.n(1.5), A.n("s"), A.n(as.double(1)), A.n(as.char("a"))].join()':
          'long,double,Object,double,long',
        '[as.int(1), as.long(2), as.int(16777217), as.double(1)].map((n) => A.wide(n)).join()':
          'float 1.0,float 2.0,float 1.6777216E7,double',
        'A.small(127)': 'byte',
        'A.small(128)': 'not-found: A has no method small(int). It has small(byte).',
        'A.single(0.5) + " " + A.single(as.float(0.1))': '0.5 0.1',
        'A.single(0.1)': 'not-found',
        'A.letter("x")': 'char x',
        'A.letter("xy")': 'not-found',
        '[A.many(1), A.many(1, "a"), A.many(1, "a", "b"), A.many(1, ["c"])].join(" ")':
          '1[] fixed 1[a, b] 1[c]',
        'A.many("a")': /It has many\(int, String\) and many\(int, String\.\.\.\)/,
        'A.array([1, 2]) + " " + A.array([1, 2.5])': 'ints doubles',
        'A.grid([["a"], ["b", "c"]])': 'bc',
        'A.sum([1, 2.5])': '3.5',
        'A.sum(["a"])': /no method sum\(String\[\]\). It has sum\(List<Double>\)/,
        'A.lookUp(new Map([["a", [7]]]))': '7',
        'A.kinds([1, 2], new Set(["b", "a"]))': '2a',
        'A.twice(2) + " " + A.twice(2n ** 70n)': '4 2361183241434822606848',
        '[A.near(new A(1)), A.near(null), A.near([])].join()': 'A,A,Object',
        'A.tie(null)': /^not-found: .*tie\(Integer\) and tie\(String\)/,
        'A.instance()': /^not-found: A.instance must be static/,
        'new A("x")': /no constructor A\(String\). It has A\(\) and A\(long\)/,
      },
    ));

  it("reaches inherited, default and nested members, and the JDK's through their interfaces", () =>
    expectOutcomes(
      classA(`
        interface Named { default String name() { return "default"; } }
        static abstract class Base<T> { private int secret() { return 1; } abstract T same(T x); }
        private static class Leaf extends Base<String> implements Named {
          final int fixed = 1;
          String same(String x) { return x; }
        }
        static Iterator<Integer> numbers() { return List.of(1, 2).iterator(); }
        static StringBuilder builder() { return new StringBuilder("ab"); }
        static IntUnaryOperator lambda() { return x -> x + 1; }
        static Object later() { return CompletableFuture.supplyAsync(() -> 3); }
        static Object braces() { return new ArrayList<Integer>() {{ add(4); }}; }`),
      {
        'new student.Leaf().name() + new student.Leaf().secret()': 'default1',
        'new student["A.Leaf"]().same("x")': 'x',
        'new student.Leaf().same(1)': 'not-found',
        'new student.Leaf().fixed = 2;': /^not-found: .*is final/,
        'new student.Base()': /^not-found: Base is abstract/,
        'A.numbers().next() + " " + [...A.numbers()]': '1 1,2',
        'A.builder().append(1).reverse().length()': '3',
        'A.lambda().applyAsInt(1) + A.later() + A.braces()[0]': '9',
        'new A().toString()': 'A@...',
      },
    ));

  it('passes a function as any functional interface, and calls one that is returned', () =>
    expectOutcomes(
      classA(`
        static String pick(Supplier<Object> f) { return "none"; }
        static String pick(Function<Object, Object> f) { return "one"; }
        static String pick(Consumer<Object> f) { return "void"; }
        static String pick(Comparator<Object> f) { return "two"; }
        static String typed(UnaryOperator<Double> f, Supplier<? extends List<Long>> g, ToIntFunction<Character> h) {
          return f.apply(1.0) + " " + (g.get().get(0) + 1L) + " " + h.applyAsInt('a');
        }
        static int chained(Function<Integer, Integer> f) { return f.andThen(f).apply(1); }
        static String caught(Callable<Object> f) { try { return "" + f.call(); } catch (Exception e) { return e.toString(); } }
        static int elsewhere(IntSupplier f) { return CompletableFuture.supplyAsync(f::getAsInt).join(); }
        static int parallel(IntUnaryOperator f) { return java.util.stream.IntStream.range(0, 50).parallel().map(f).sum(); }
        static boolean same(Runnable a, Runnable b) { return a == b && a.equals(b); }
        static int number(IntSupplier f) { try { return f.getAsInt(); } catch (RuntimeException e) { return 0; } }
        static int plain(int n) { return n; }
        static Comparator<String> anonymous() { return new Comparator<>() { public int compare(String a, String b) { return 7; } }; }
        static class ByLength implements Comparator<String> { public int compare(String a, String b) { return 8; } }
        static Object named() { return new ByLength(); }
        static Object ofJdk() { return Comparator.<String>reverseOrder(); }`),
      {
        '[A.pick(() => 1), A.pick((a) => 1), A.pick((a, b) => 1)].join()': 'none,one,two',
        'A.typed((x) => x + 1, () => [4], (c) => c.length)': '2.0 5 1',
        'A.chained((n) => n * 5)': '25',
        'A.caught(() => { throw new Error("no"); })': 'java.lang.RuntimeException: no',
        'A.caught(() => { throw Object.assign(new Error("no"), { name: "IOException" }); })':
          'java.io.IOException: no',
        'A.elsewhere(() => A.plain(3))': '3',
        'A.parallel((n) => A.plain(n))': '1225',
        'const f = () => {}; console.log(A.same(f, f));': 'true',
        'A.number(() => "text")':
          /^not-found: .*returns String, but this IntSupplier must return int/,
        'A.plain(() => 1)': 'not-found: A has no method plain(function). It has plain(int).',
        '[A.anonymous(), A.named(), A.ofJdk()].map((order) => order("a", "b")).join()': '7,8,1',
        'new student.ByLength().compare("a", "b")': '8',
      },
    ));

  const DRAWS = {
    reference: 'DoubleSupplier s = Math::random; return s.getAsDouble();',
    strict: 'return StrictMath.random();',
    constructorReference: 'Supplier<Random> s = Random::new; return s.get().nextLong();',
    subclass: 'return new Random() { }.nextLong();',
    ternary: 'return new Random(Math.random() < 2 ? System.nanoTime() % 99991 : 1).nextLong();',
    date: 'long now = new Date().getTime(); return new Random(now).nextLong();',
    reseeded: 'Random r = new Random(1); r.setSeed(System.nanoTime()); return r.nextLong();',
    local: 'ThreadLocalRandom r = ThreadLocalRandom.current(); return r.nextLong(1, 1L << 50);',
    splittable: 'return new SplittableRandom().split().nextLong();',
    secure: 'return new java.security.SecureRandom().nextLong();',
    generator: 'return RandomGenerator.getDefault().nextLong();',
    uuid: 'return UUID.randomUUID();',
    shuffle:
      'var l = Arrays.asList("abcdefghijklmnopq".split("")); Collections.shuffle(l); return l;',
  };

  it('draws the same on every run from each source of chance, and anew after fresh()', async () => {
    const entries = Object.entries(DRAWS);
    const files = classA(
      entries.map(([name, body]) => `static Object ${name}() { ${body} }`).join('\n'),
    );
    const probes = Object.fromEntries(
      entries.map(([name]) => [
        `const a = String(A.${name}()); fresh(); console.log(a !== String(A.${name}()), a);`,
        /^true /,
      ]),
    );
    expect((await expectOutcomes(files, probes)).cases).to.deep.equal(
      (await expectOutcomes(files, probes)).cases,
    );
  });

  it('keeps the order of Set.of and Map.of, and their refusals', () =>
    expectOutcomes(
      classA(`
        static String set() { return "" + Set.of("d", "a", "c", "b") + Set.copyOf(List.of(3, 1, 2, 1)); }
        static String map() { return "" + Map.of("z", 1, "y", 2, "x", 3); }
        static Object twice() { return Set.of(1, 1); }
        static String collected() {
          var numbers = List.of(4, 2, 6, 1, 5, 3);
          return "" + numbers.stream().collect(java.util.stream.Collectors.toUnmodifiableSet())
            + numbers.stream().collect(java.util.stream.Collectors.toUnmodifiableMap(n -> n, n -> 0)).keySet()
            + numbers.stream().collect(java.util.stream.Collectors.toUnmodifiableMap(n -> n % 3, n -> n, Integer::sum));
        }
        static String literal() { return "java/io/Console" + Console.class.getSimpleName(); }`),
      {
        'A.set() + A.map()': '[d, a, c, b][3, 1, 2]{z=1, y=2, x=3}',
        'A.collected()': '[1, 2, 3, 4, 5, 6][1, 2, 3, 4, 5, 6]{0=9, 1=5, 2=7}',
        'A.twice()': /^error: .*duplicate element/,
        'A.literal()': 'java/io/ConsoleConsole',
      },
    ));

  it('keeps that order at every size', () => {
    const lists = Array.from({ length: 11 }, (_, size) => [...'qwertyuiop'].slice(0, size));
    const calls = lists.map((keys) => {
      const items = keys.map((key) => `"${key}"`);
      return `Set.of(${items}) + Map.of(${items.map((item) => `${item}, 1`)}).keySet()`;
    });
    return expectOutcomes(classA(`static String all() { return "" + ${calls.join(' + ')}; }`), {
      'A.all()': lists.map((keys) => `[${keys.join(', ')}]`.repeat(2)).join(''),
    });
  });

  it('gives input and output through every usual way', async () => {
    const ways = {
      console: 'System.console().printf("%s", System.console().readLine());',
      scanner: 'System.out.print(new Scanner(new File("/dev/stdin")).next());',
      reader: 'System.out.print(new BufferedReader(new FileReader(FileDescriptor.in)).readLine());',
      files: 'System.out.print(Files.readAllLines(Path.of("/dev/stdin")).get(0));',
      ready: `var in = new BufferedReader(new InputStreamReader(System.in));
        String first = in.readLine(); if (in.ready()) System.out.print(first);`,
      closed: `try (var out = new PrintStream(new FileOutputStream(FileDescriptor.out))) {
        out.print(new Scanner(new BufferedInputStream(System.in)).next()); }`,
      writer: `try (var out = new FileWriter(FileDescriptor.out)) { out.write("é1"); }`,
    };
    const programs = Object.entries(ways).map(
      ([name, body]) =>
        `static class ${name} { public static void main(String[] a) throws Exception { ${body} } }`,
    );
    await expectOutcomes(
      classA(programs.join('\n')),
      Object.fromEntries(Object.keys(ways).map((run) => [run, [{ run, stdin: 'é1\n2\n' }, 'é1']])),
    );
  });

  it('keeps every character of a value, and of errors that are written a byte at a time', async () => {
    const result = await grade(
      classA(`
        static String same(String text) { return text; }
        public static void main(String[] a) {
          for (byte one : "é€😀".getBytes()) { System.err.write(one); System.err.flush(); }
        }`),
      {
        cases: JSON.stringify([
          {
            name: 'value',
            script: `const all = String.fromCharCode(...Array(300).keys(), 0x2028, 0xd800, 0xffff);
              console.log(A.same(all) === all);`,
            stdout: 'true',
          },
          { name: 'errors', run: 'A', stdout: '', stderr: 'é€😀' },
        ]),
        exercise: 'languages: { java: { files: [A.java] } }',
      },
    );
    expect(result.cases.map(({ parts }) => parts[0]!.status)).to.eql(['passed', 'passed']);
  });

  it('ends a program as java would', async () => {
    const main = (name: string, body: string) =>
      `static class ${name} { public static void main(String[] a) throws Exception { ${body} } }`;
    await expectOutcomes(
      classA(
        [
          main(
            'Finally',
            'try { System.out.print(1); System.exit(0); } finally { System.out.print(2); }',
          ),
          main(
            'Hook',
            'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(3)));',
          ),
          main(
            'Other',
            'new Thread(() -> Runtime.getRuntime().exit(7)).start(); Thread.sleep(20000);',
          ),
          main(
            'Assert',
            'try { assert false; } catch (AssertionError on) { System.out.printf("%.1f%n%s", 1234.5, TimeZone.getDefault().getID()); }',
          ),
          'static class Early { static int x = 1 / Integer.parseInt("0"); public static void main(String[] a) { } }',
          'static void leave() { IntConsumer exit = Runtime.getRuntime()::halt; exit.accept(1); }',
        ].join('\n'),
      ),
      {
        finally: [{ run: 'Finally' }, '1'],
        hook: [{ run: 'Hook' }, '3'],
        other: [{ run: 'Other' }, /7/],
        assert: [{ run: 'Assert' }, '1234.5\nUTC'],
        early: [{ run: 'Early' }, /^error: .*ArithmeticException/],
        none: [{ run: 'A' }, /^not-found: A has no main method/],
        'A.leave()': 'exited',
      },
    );
  });

  it('runs an instance main where the JDK does', async () => {
    const outcome = (await findJdk()).feature >= 25 ? '1' : 'not-found';
    await expectOutcomes(
      classA('void main() { System.out.print(1); }'),
      {
        main: [{ run: 'A' }, outcome],
      },
      { setup: { release: 17 } },
    );
  });

  it('lets one array use the memory limit, and tells the same overflow each time', async () => {
    const result = await expectOutcomes(
      classA(`
        static int big() { return new byte[240 << 20].length >> 20; }
        static int churn() { int n = 0; for (int i = 0; i < 40; i++) n += new byte[20 << 20].length >> 20; return n; }
        static int ping() { return pong(); }
        static int pong() { return ping(); }`),
      {
        'A.big()': '240',
        'A.churn()': '800',
        'A.ping()': /stack overflow/,
        'A.pong()': /stack overflow/,
      },
    );
    const [ping, pong] = result.cases.slice(2).map(({ parts }) => parts[0]!.trace);
    expect(ping).to.deep.equal(pong).and.not.be.empty;
  });

  it('gives a script the same identity hashes in every part', () =>
    expectOutcomes(classA(''), {
      'const a = new A(); console.log(a.hashCode(), new A().hashCode(), a.hashCode());': '1 2 1',
      'new A().hashCode()': '1',
    }));

  it('masks identity hashes and nothing else', () => {
    expect(
      java.steady('a.Person@1b6d3586, [I@4e, [Ljava.lang.String;@7 A$$Lambda$14/0x08c@3f'),
    ).to.equal('a.Person@..., [I@..., [Ljava.lang.String;@... A$$Lambda');
    expect(java.steady('(A is in unnamed module of loader katabook.agent.Loader @1f)')).to.equal(
      "(A is in unnamed module of loader 'app')",
    );
    const untouched = 'Jo@abc.com bob@cafe Rook@position';
    expect(java.steady(untouched)).to.equal(untouched);
  });
});
