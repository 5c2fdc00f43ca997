import { expect } from 'chai';
import { needs } from '../support/needs';
import { errorPlaces, expectOutcomes, type Probes } from './java-support';

const BROKEN = 'not-compiled';

/** A class whose line 4 onwards is `middle`, between two sound methods. */
function around(middle: string, head = 'public class A {') {
  const lines = middle.split('\n').map((line) => `  ${line}`);
  return [
    head,
    '  int before() { return 1; }',
    '',
    ...lines,
    '',
    '  int after() {',
    '    return 2;',
    '  }',
    '}',
  ].join('\n');
}

const NEIGHBOURS = { 'new A().before()': '1', 'new A().after()': '2' };

async function expectRepair(text: string, probes: Probes, errorLines: number | number[]) {
  const result = await expectOutcomes({ 'A.java': text }, probes);
  if (typeof errorLines === 'number') expect(errorPlaces(result)).to.have.length(errorLines);
  else expect(errorPlaces(result)).to.deep.equal(errorLines.map((line) => `A.java:${line}`));
  return result;
}

describe('Java that does not compile', () => {
  needs('java');
  describe('a broken method fails alone', () => {
    const methods = {
      'a type error': 'int f() { return "x"; }',
      'a missing return': 'int f() { }',
      'a missing semicolon': 'int f() { return 1 }',
      'an unclosed string': 'String f() { return "x; }',
      'an unclosed string before a brace':
        'void f() {\n  if ("a".equals("b)) {\n    after();\n  }\n}',
      'a loop outside it': 'void f() {\n  after();\n  }\n  for (int i = 0; i < 2; i += 1) { }\n}',
      'a quote before its name': 'public int " f() {\n  return 1;\n}',
      'an unclosed parenthesis': 'int f() {\n  return Math.abs(1;\n}',
      'a missing closing brace': 'int f() {\n  return 1;',
      'a missing inner brace': 'void f() {\n  if (true) {\n    before();\n}',
      'a missing opening brace': 'void f()\n  before();\n  after();\n}',
      'a brace that ends it early': 'void f() {\n  if (true)\n    before();\n  }\n  after();\n}',
      'a tail that reads as a field': 'void f() {\n  before();\n  }\n  int x = after();\n}',
      'a statement after its end': 'void f() {\n  before();\n}\nafter();',
      'a semicolon before its body': 'void f();\n{\n  before();\n}',
      'no body': 'int f();',
      'an unknown return type': 'Thing f() { return null; }',
      'no return type': 'public f() { return 1; }',
      'no parameter list': 'public int f { return 1; }',
      'an unknown exception': 'void f() throws Trouble { }',
      'a false @Override': '@Override int f() { return 1; }',
      'a second declaration': 'int f() { return 1; }\nint f() { return 2; }',
      'a modifier on a local variable': 'int f() {\n  private int x = 1;\n  return x;\n}',
      'an anonymous class': 'void f() {\n  new Runnable() {\n    public void run() { x }\n  };\n}',
      'abstract in a concrete class': 'abstract int f();',
    };
    for (const [name, method] of Object.entries(methods)) {
      it(name, () => expectRepair(around(method), { ...NEIGHBOURS, 'new A().f()': BROKEN }, 1));
    }
  });

  it("gives the compiler's message and the place, also behind a catch", async () => {
    const text = around(`int f() { return nothing; }
int g(boolean b) { try { return b ? f() : 3; } catch (Throwable t) { return 4; } }`);
    const result = await expectRepair(
      text,
      {
        'new A().g(true)': /A.java does not compile. Line 4: cannot find/,
        'new A().g(false)': '3',
      },
      [4],
    );
    expect(result.cases[0]!.parts[0]!.trace).to.deep.equal([{ file: 'A.java', line: 4 }]);
    expect(result.compileErrors[0]).to.include({ column: 20, source: text.split('\n')[3] });
  });

  it('lists errors of every phase, and keeps line numbers', async () => {
    const text = around(`int f() {\n  return 1\n}
int g() { return "x"; }
int h() { }
int boom() { return 1 / (before() - 1); }`);
    const result = await expectRepair(text, { 'new A().boom()': 'error' }, [5, 7, 8]);
    expect(result.cases[0]!.parts[0]!.trace![0]).to.include({ line: 9 });
  });

  describe('braces', () => {
    it('an extra one between members costs nothing', () =>
      expectRepair(
        around('int f() {\n  return 3;\n}\n}'),
        { ...NEIGHBOURS, 'new A().f()': '3' },
        1,
      ));

    it("a class's own may be missing or doubled", async () => {
      await expectRepair(around('').slice(0, -1), NEIGHBOURS, 1);
      await expectRepair(`${around('')}\n}`, NEIGHBOURS, 1);
      await expectRepair(around('', 'public class A\n  public int zero;'), NEIGHBOURS, 1);
    });

    it("a last method that takes the class's brace is broken", () =>
      expectRepair(
        around('').replace('return 2;', 'if (true) {\n      return 2;'),
        { 'new A().before()': '1', 'new A().after()': BROKEN },
        1,
      ));

    it('a method after the end of its class is broken, not inherited', () =>
      expectRepair(
        `${around('')}\npublic String toString() {\n  return "a";\n}`,
        { ...NEIGHBOURS, 'new A().toString()': BROKEN },
        1,
      ));

    it('a nested class keeps its own members', async () => {
      const probes = { ...NEIGHBOURS, 'new student.Node().g()': '4' };
      const node = (extra: string, end: string) =>
        around(
          `static class Node {\n  void f() {\n    int x;\n  }${extra}\n  int g() { return 4; }${end}`,
        );
      await expectRepair(node('\n  }', '\n}'), probes, 1);
      await expectRepair(node('', ''), probes, 1);
    });

    it('the next class in the file is not swallowed', () =>
      expectRepair(
        `${around('').slice(0, -1)}\nclass B {\n  int g() { return 4; }\n}`,
        { ...NEIGHBOURS, 'new student.B().g()': '4' },
        1,
      ));

    it('an endless comment may hide anything, so its class is lost', () =>
      expectRepair(around('/* note'), { 'new A().before()': BROKEN }, 1));
  });

  describe('nothing takes the place of what is lost', () => {
    for (const header of [
      'public string toString()',
      'String toString()',
      'public void toString()',
      'public static String toString()',
      'public toString()',
    ]) {
      it(header, () =>
        expectRepair(
          around(`${header} { throw new Error(); }\nString text() { return "" + this; }`),
          { ...NEIGHBOURS, 'new A().toString()': BROKEN, 'new A().text()': BROKEN },
          1,
        ),
      );
    }

    it('an equals that overrides nothing', () =>
      expectRepair(
        around('@Override public boolean equals(A other) { return true; }'),
        { ...NEIGHBOURS, 'new A().equals("x")': BROKEN },
        [4],
      ));

    it('another overload, unless the call matches it exactly', () =>
      expectRepair(
        around(`int f(Thing t) { return 1; }
int f(double d) { return 2; }
int f(String s) { return 3; }
int f() { return 4; }`),
        { 'new A().f(1)': BROKEN, 'new A().f("s")': '3', 'new A().f()': '4' },
        [4],
      ));

    it('the default constructor, for a misspelled one', () =>
      expectOutcomes(
        { 'Person.java': 'class Person { int age; public person() { age = 1; } }' },
        { 'new Person().age': BROKEN },
      ));

    it('zero, or an inherited field, for a broken field', () =>
      expectRepair(
        around(
          `int count = "one";
int read() { return count; }
String text() { return "" + count; }`,
          'class Base { int count = 7; } public class A extends Base {',
        ),
        {
          ...NEIGHBOURS,
          'new A().read()': BROKEN,
          'new A().text()': BROKEN,
          'new A().count': BROKEN,
        },
        [4],
      ));

    it('an object whose initializer had work to do', () =>
      expectRepair(
        around('static int made;\nThing id = ++made;\nstatic int zero() { return 0; }'),
        { 'new A().before()': BROKEN, 'A.zero()': '0' },
        [5],
      ));

    it('an object whose initializer called its own code, though not only the JDK', async () => {
      await expectRepair(around('Thing t = before();'), { 'new A().after()': BROKEN }, [4]);
      await expectRepair(around('Thing t = List.of(1);'), NEIGHBOURS, [4, 4]);
    });

    it('a field that a stray statement was meant to set', () =>
      expectRepair(
        around('int count;\ncount = 5;\nint read() { return count; }'),
        { ...NEIGHBOURS, 'new A().read()': BROKEN },
        [5],
      ));

    it("the JDK's class, for a lost import or a lost class", async () => {
      const user = 'int f() { return new Stack<String>().size(); }';
      const probes = { ...NEIGHBOURS, 'new A().f()': BROKEN };
      await expectRepair(
        around(user, 'import java.util.*; import lab.Stack; class A {'),
        probes,
        [1],
      );
      const files = {
        'A.java': around(user, 'import java.util.*; class A {'),
        'Stack.java': 'public Class Stack<T> { int size() { return 1; } }',
      };
      const result = await expectOutcomes(files, { ...probes, 'new Stack()': BROKEN });
      expect(errorPlaces(result)).to.deep.equal(['Stack.java:1']);
    });
  });

  describe('imports and fields', () => {
    it('an import that nothing needs costs nothing, with a note', async () => {
      const text = around('', 'import no.such.Thing;\nimport nor.these.*; class A {');
      const { notes } = await expectRepair(text, NEIGHBOURS, [1, 2]);
      expect(notes.map((note) => note.split(',')[0])).to.deep.equal([
        'Left out the import on line 1 of A.java',
        'Left out the import on line 2 of A.java',
      ]);
    });

    it('an import without its semicolon fails its users, with one error', () =>
      expectRepair(
        around(
          'int f() { return new ArrayList<String>().size(); }',
          'import java.util.*\nclass A {',
        ),
        { ...NEIGHBOURS, 'new A().f()': BROKEN },
        [1],
      ));

    it('a missing import for a field fails its users', () =>
      expectRepair(
        around('private final Random dice = new Random();\nint f() { return dice.nextInt(); }'),
        { ...NEIGHBOURS, 'new A().f()': BROKEN },
        [4, 4],
      ));

    it('a field without its semicolon leaves the next one whole', () =>
      expectRepair(
        around('int a = 1\nint b = 2, c = 3;'),
        { 'new A().a': BROKEN, 'new A().c': '3' },
        [4],
      ));

    it('a field declared twice', () =>
      expectRepair(around('int a = 1;\nint a = 2;'), { ...NEIGHBOURS, 'new A().a': BROKEN }, [5]));

    it('words outside a comment, and a path inside one', () =>
      expectRepair(around('// C:\\users\\me', 'Homework 3\npublic class A {'), NEIGHBOURS, [1, 5]));
  });

  describe('constructors and initializers', () => {
    const base =
      'class Base<T> { Base(T item, int count) { } } public class A extends Base<String> {';

    it('a broken constructor leaves the others', () =>
      expectRepair(
        around(
          'final int x;\nA() { super("", 1); x = 1; }\nA(int y) { super(y) }\nA(String s) { x = 2; }',
          base,
        ),
        { ...NEIGHBOURS, 'new A(1)': BROKEN, 'new A("s")': BROKEN },
        [6, 7],
      ));

    it('a default constructor that cannot be made leaves static methods', () =>
      expectRepair(
        around('static int zero() { return 0; }', base),
        { 'new A()': BROKEN, 'A.zero()': '0' },
        [1],
      ));

    it('a broken initializer fails what runs it', async () => {
      const probes = { 'new A()': BROKEN, 'A.zero()': '0' };
      const zero = 'static int zero() { return 0; }';
      await expectRepair(around(`final int x;\n{ x = ""; }\n${zero}`), probes, [5]);
      const shared = `static final int X;\nstatic { X = ""; }\n${zero}`;
      await expectRepair(around(shared), { ...probes, 'A.zero()': BROKEN }, [5]);
    });

    it('records, enums and interfaces', () =>
      expectRepair(
        around(`record Pair(int a, int b) { Pair(int a) { this(a, x); } int sum() { return a + b; } }
record Checked(int a) { Checked { a = ""; } }
enum Suit { RED, BLACK; int f() { return x; } }
enum Rank { LOW(1) }
interface Shape { int SIDES = x; Thing f(); default int g() { return 5; } }
static class Square implements Shape { }`),
        {
          ...NEIGHBOURS,
          'new student.Pair(1, 2).sum()': '3',
          'new student.Pair(1)': BROKEN,
          'new student.Checked(1)': BROKEN,
          'student.Suit.RED.name()': 'RED',
          'student.Suit.RED.f()': BROKEN,
          'student.Rank.LOW': BROKEN,
          'new student.Square().g()': '5',
        },
        [4, 5, 6, 7, 8, 8, 9],
      ));
  });

  describe('classes', () => {
    it('each missing abstract method fails alone', () =>
      expectRepair(
        around(
          'int g() { return 3; }',
          'abstract class Base { abstract <T> T f(T t); abstract int g(); } class A extends Base implements Comparable<A> {',
        ),
        {
          ...NEIGHBOURS,
          'new A().g()': '3',
          'new A().f(1)': BROKEN,
          'new A().compareTo(new A())': BROKEN,
        },
        [1],
      ));

    it('an abstract method with the wrong return type', () =>
      expectRepair(
        around('public int run() { return 1; }', 'class A implements Runnable {'),
        { ...NEIGHBOURS, 'new A().run()': BROKEN },
        [1, 4],
      ));

    const solitaire = {
      'Person.java': 'public class Person { String name() { return "anon"; } }',
      'Player.java': 'public class Player extends Person { int id() { return 1; } }',
      'Club.java':
        'public class Club { int size() { return 0; } String f(Player p) { return p.name(); } }',
    };
    const people = { 'new Person().name()': 'anon', 'new Player().id()': '1' };

    for (const [name, club] of Object.entries({
      'an unknown superclass': 'public class Club extends Group { int size() { return 0; } }',
      'an unknown superclass and a broken override':
        'class Club extends Group { int size() { return 0; } String toString() { return ""; } }',
      'an unknown superclass and an override with an unknown type':
        'class Club extends Group { int size() { return 0; } public string toString() { } }',
      'no class at all': 'I could not finish this one :(',
      'an error on every line': `class Club {\n${'  int size() { return }\n'.repeat(60)}}`,
    })) {
      it(`a Club with ${name} leaves Person and Player whole`, () =>
        expectOutcomes(
          { ...solitaire, 'Club.java': club },
          { ...people, 'new Club().size()': BROKEN },
        ));
    }

    it('a broken class fails its subclasses, and is the only error', async () => {
      const files = {
        ...solitaire,
        'Person.java': solitaire['Person.java'].replace('class', 'clas'),
      };
      const result = await expectOutcomes(files, {
        'new Player().id()': BROKEN,
        'new Club().size()': '0',
      });
      expect(errorPlaces(result)).to.deep.equal(['Person.java:1']);
    });

    it('a broken runner that nothing needs costs nothing', () =>
      expectOutcomes(
        { ...solitaire, 'Runner.java': 'class Runner { public static void main(string[] a) { } }' },
        { ...people, runner: [{ run: 'Runner' }, BROKEN] },
        { files: Object.keys(solitaire) },
      ));

    it("a driver's error is not listed as the student's", async () => {
      const driver = 'class Driver { public static void main(String[] a) { new Person().age(); } }';
      const result = await expectOutcomes(
        solitaire,
        {
          ...people,
          driver: [{ run: { file: 'Driver.java' } }, /not compile with your code[^]*age\(\)/],
        },
        { fixtures: { 'Driver.java': driver } },
      );
      expect(result.compileErrors).to.deep.equal([]);
    });
  });
});
