import { expect } from 'chai';
import { needs } from '../support/needs';
import { notebookOn, placesOf } from './support';

const COUNTER = `
  import java.util.*;
  public class Counter {
    static int made;
    private int count;
    public Counter() { made++; }
    void add(int amount) {
      if (amount < 0) throw new IllegalArgumentException("negative");
      count += amount;
    }
    int count() { return count; }
    List<Tally> tallies() { return List.of(new Tally()); }
    static int forever(int n) { return forever(n + 1) + 1; }
    public String toString() { return "Counter at " + count; }
  }
  class Tally { static class Mark {} }
  class Dice extends Random {
    static java.util.concurrent.ThreadLocalRandom local() { return java.util.concurrent.ThreadLocalRandom.current(); }
  }
  class Stack<TLeft> { TLeft top; String own() { return "mine"; } }`;

describe('Java cells', () => {
  needs('java');
  const { run, show, restart } = notebookOn({ 'Counter.java': COUNTER });

  const SHOWN = [
    ['1 + 2', '3'],
    ['1 + 2; // three', '3'],
    ['"a" + 1.0', 'a1.0'],
    ["'c'", 'c'],
    ['(String) null', 'null'],
    ['new int[][] {{1, 2}, {3}}', '[[1, 2], [3]]'],
    ['new Counter()', 'Counter at 0'],
    ['new Tally.Mark()', 'Mark@...'],
    ['new Stack<String>().own()', 'mine'],
    ['new Counter().add(1)', ''],
    ['System.out.println("once");', 'once'],
    ['System.out.printf("%d%n", 4)', '4'],
    ['int quiet = 1', ''],
    ['for (int i = 0; i < 2; i++) System.out.print(i)', '01'],
    ['// nothing', ''],
    ['boolean on = false; assert on = true; on', 'true'],
    ['int a[] = {1, 2}, b = a[1] + 1, c; b + c', '3'],
    ['Map<String, Integer> m = new HashMap<String, Integer>(), n = m; n', '{}'],
    ['boolean p = 1 < 2, q = 3 > 4; p + " " + q', 'true false'],
    ['final long big = 1; big << 40', '1099511627776'],
    ['var s = "ab"; var t = s.length(); var u = List.of(t); u.get(0) + 1', '3'],
    ['var mixed = new ArrayList<>(List.of(1, "a")); mixed.add(2.5); mixed', '[1, a, 2.5]'],
    [
      'var task = new Runnable() { public void run() { System.out.print("ran"); } }; task.run()',
      'ran',
    ],
    ['var kind = "".getClass(); kind.getSimpleName()', 'String'],
    [
      'IntUnaryOperator fact = k -> k < 2 ? 1 : k * fact.applyAsInt(k - 1); fact.applyAsInt(5)',
      '120',
    ],
    ['int sum = 0; for (int i = 1; i < 4; i++) if (i > 1) sum += i; else sum--; sum', '4'],
    ['int k = 0; do k++; while (k < 3); out: while (true) { break out; } k', '3'],
    [
      'try { throw new IOException("io"); } catch (IOException e) { System.out.print("a"); } finally { } "b"',
      'a\nb',
    ],
    ['switch (2) { case 2 -> System.out.print("two"); default -> {} }', 'two'],
    ['Thread.sleep(1); Files.exists(Path.of("absent"))', 'false'],
    [
      'List<? extends Number> nums = List.of(1); var one = nums.get(0); var all = nums; one.intValue() + all.size()',
      '2',
    ],
    [
      'var entries = Map.of("k", new int[] {1}).entrySet(); var entry = entries.iterator().next(); entry.getValue()',
      '[1]',
    ],
    ['int größe = 2; char é = \'é\'; "" + größe + é', '2é'],
    ['(switch (2) { case 2 -> "two"; default -> "other"; })', 'two'],
    [
      'sealed interface Shape permits Dot {} record Dot() implements Shape {} Shape dot = new Dot(); dot',
      'Dot[]',
    ],
    [
      'import java.time.Duration;\nimport static java.lang.Math.*;\nDuration.ofSeconds(max(1, 60))',
      'PT1M',
    ],
    ['String block = """\n  a;\n  }""";\nblock', 'a;\n}'],
    [
      'record Point(int x, int y) {} enum Side { UP } new Point(1, 2) + " " + Side.UP',
      'Point[x=1, y=2] UP',
    ],
    [
      'private static <T> T first(List<T> all) throws Exception { return all.get(0); } first(List.of(7))',
      '7',
    ],
    [
      'boolean even(int v) { return v == 0 || odd(v - 1); } boolean odd(int v) { return v > 0 && even(v - 1); } even(4)',
      'true',
    ],
    ['class Loud extends Counter { @Override int count() { return 9; } } new Loud().count()', '9'],
    [
      'Random dice = new Dice(); ThreadLocalRandom local = Dice.local(); dice.nextInt(1) + local.nextInt(1)',
      '0',
    ],
  ];
  for (const [text, shown] of SHOWN) {
    it(`runs ${JSON.stringify(text)}`, async () => expect(await show(text!)).to.equal(shown));
  }

  it('carries variables, methods, classes and imports into later cells', async () => {
    await show(`
      import java.time.*;
      var counter = new Counter();
      var tallies = counter.tallies();
      int step = 2;
      Runnable bump = () -> counter.add(step);
      int twice(int value) { return 2 * value; }
      interface Named { String name(); }`);
    await show('String twice(String text) { return text + text; } bump.run();');
    await show('int step = 10; bump.run(); Named named = () -> "n"; Tally tally = tallies.get(0);');
    expect(await show('twice(counter.count()) + twice(named.name()) + Month.MAY')).to.equal(
      '24nnMAY',
    );
  });

  it('lets a cell declare a name again, from its old value', async () => {
    await show('int again = 4; int half() { return 1; } class Box { int size = 1; }');
    await show(
      'System.out.print(again); String again = again + "!"; String half() { return "h"; }',
    );
    await show('class Box { String size = "big"; }');
    expect(await show('again.length() + again + half() + new Box().size')).to.equal('24!hbig');
  });

  it('shares static state with stand-ins', async () => {
    await show('Counter.made = 40;');
    await show('new Counter();', 'ts');
    expect(await show('Counter.made')).to.equal('41');
  });

  const WRONG: [string, number, RegExp][] = [
    ['int kept = 1;\n\nint other = "text";', 3, /String cannot be converted to int/],
    ['String kept = "";\nint one = 1\nint two = 2;', 2, /';' expected/],
    ['1;\n2', 1, /not a statement/],
    ['\nabsent + 1', 2, /cannot find symbol\s+symbol: +variable absent$/],
    ['\nnew Counter().count', 2, /count has private access in Counter$/],
    ['int f(int x) { return x; }\nf("a")', 2, /String/],
    ['\nimport no.such.Thing;\nkept', 2, /package no.such does not exist/],
    ['\nvar nothing = null;', 2, /cannot infer type for local variable\n/],
    ['\nreturn;', 2, /return outside method/],
    ['if (true) {\n  kept++;', 2, /end of file|illegal start/],
    ['kept++;\n}', 2, /./],
    ['\nint v = new Counter().add(1);', 2, /void cannot be converted to int/],
  ];
  for (const [text, line, message] of WRONG) {
    it(`names the line in ${JSON.stringify(text)}, and runs none of it`, async () => {
      await show('int kept = 7;');
      const outcome = await run(`// first\n${text}`);
      expect(outcome.fault).to.equal('not-compiled');
      expect(placesOf(outcome)[0]).to.equal(`cell:${line + 1}`);
      expect(outcome.explanation?.message).to.match(message).and.not.include('katabook');
      expect(await show('kept + 1')).to.equal('8');
    });
  }

  it('traces an exception through the cell, and keeps what ran before it', async () => {
    await show('int before = 1, after = 2;');
    const outcome = await run(`
      String before = "new";
      new Counter()
        .add(-1);
      String after = "never";
      int unborn = 3;`);
    expect(outcome.explanation?.message).to.include('IllegalArgumentException');
    expect(placesOf(outcome)).to.deep.equal(['Counter.java:7', 'cell:3']);
    expect(await show('before + (after + 1)')).to.equal('new3');
    expect((await run('unborn')).fault).to.equal('not-compiled');
  });

  it('keeps variables through a stack overflow and a toString that throws', async () => {
    await show('int safe = 5;');
    expect((await run('String safe = "" + Counter.forever(0);')).explanation?.message).to.include(
      'stack overflow',
    );
    const outcome = await run('new Object() { public String toString() { return "" + 1 / 0; } }');
    expect(outcome.explanation?.message).to.include('ArithmeticException');
    expect(await show('safe * 2')).to.equal('10');
  });

  it('reads the keyboard', async () => {
    const outcome = await run('new Scanner(System.in).nextInt() * 2', {
      readLine: async () => '21',
    });
    expect(outcome.output).to.equal('42\n');
  });

  it('cuts a long value short', async () => {
    expect(await show('"x".repeat(5_000_000)')).to.have.length(100_003);
  });

  it('seeds chance, and starts afresh after a restart', async () => {
    const draw = 'Math.random() + " " + new Random().nextLong()';
    await restart();
    const first = await show(`int gone = 1; ${draw}`);
    await restart();
    expect(await show(draw)).to.equal(first);
    expect((await run('gone')).fault).to.equal('not-compiled');
  });

  it('reports an exit with its line', async () => {
    const outcome = await run('int code = 3;\nSystem.exit(code);');
    expect(outcome.fault).to.equal('exited');
    expect(placesOf(outcome)).to.deep.equal(['cell:2']);
  });
});

describe('Java cells on a submission in packages', () => {
  needs('java');
  const { show } = notebookOn({
    'Main.java': 'public class Main { static String name() { return "main"; } } class Plain {}',
    'shop/Cart.java':
      'package shop; public class Cart { int size() { return 2; } } class Item { int price = 3; }',
    'bank/Account.java': 'package bank; class Account { public int balance = 4; }',
  });

  it('sees the classes of each, public or not', async () => {
    await show('var cart = new Cart(); String name = Main.name(); Plain plain = new Plain();');
    await show('var item = new Item(); int total = cart.size() * item.price;');
    expect(await show('name + (total + new Account().balance)')).to.equal('main10');
  });
});

describe('Java cells on a submission that does not all compile', () => {
  needs('java');
  const { run, show } = notebookOn({
    'Half.java': `
      package stray;
      class Half {
        Strng label = "x";
        int good() { return 1; }
        int bad() { return 6 * ; }
      }`,
    'Gone.java': 'clas Gone { int f( }',
  });

  it('blames the file whose class lost its members', async () => {
    const outcome = await run('Gone gone = null; gone.f()');
    expect(outcome.explanation?.message).to.include('Gone.java does not compile');
  });

  it('fails only where the broken code is reached', async () => {
    await show('int kept = 2;');
    const outcome = await run('new Half().bad()');
    expect(outcome.fault).to.equal('not-compiled');
    expect(outcome.explanation?.message).to.include('Half.java does not compile');
    expect(await show('kept + 1')).to.equal('3');
  });

  it('does not show a made-up value for a broken field', async () => {
    const outcome = await run('Half half = null; "" + half.label');
    expect(outcome.explanation?.message).to.include('Half.java does not compile. Line 3');
  });
});
