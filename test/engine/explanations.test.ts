import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { conceal } from '../../graders/model/conceal';
import type { PartResult, Result } from '../../graders/model/result';
import { RESULT_REPORTS } from '../../graders/reports';
import { renderResultHtml } from '../../graders/reports/html/fragments';
import { renderResult } from '../../graders/reports/terminal';
import { courseWith, grade, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { paste } from '../support/paste';

const SHELVES = {
  java: {
    'Shelf.java': `
      import java.util.*;
      public class Shelf implements Iterable<Item> {
        private final List<Item> items = new ArrayList<>();
        public void add(String name) { items.add(new Book(name)); }
        public Item get(int at) { return items.get(at); }
        public List<Item> all() { return items; }
        public Item[][] grid() { return new Item[][] {items.toArray(new Item[0])}; }
        public Iterator<Item> iterator() { return items.iterator(); }
        public int size() { return items.size(); }
        public int indexOf(Book book) { return items.indexOf(book); }
        public static int mix(int[][] a, List<Long> b, Set<Character> c, Map<String, Double> d, float e, long f, String... g) {
          return a[1].length + b.size() + c.size() + d.size() + (int) e + g.length;
        }
        public static int twice(java.util.function.IntUnaryOperator f, int n) { return f.applyAsInt(f.applyAsInt(n)); }
      }
      abstract class Item {}
      class Book extends Item {
        final String name;
        Book(String name) { this.name = name; }
        int width() { return name.length(); }
      }`,
  },
  typescript: {
    'Shelf.ts': `
      export class Book { constructor(public name: string) {} width() { return this.name.length; } }
      export class Shelf {
        items: Book[] = [];
        add(name: string) { this.items.push(new Book(name)); }
        get(at: number) { if (at < 0) throw new RangeError(); return this.items[at]; }
        all() { return this.items; }
        grid() { return [this.items]; }
        [Symbol.iterator]() { return this.items[Symbol.iterator](); }
        size() { return this.items.length; }
        indexOf(book: Book) { return this.items.indexOf(book); }
        static mix(a, b, c, d, e, f, ...g) { return a[1].length + b.length + c.size + d.size + e + g.length; }
        static twice(f, n) { return f(f(n)); }
      }`,
  },
  python: {
    'shelf.py': `
      class Book:
          def __init__(self, name): self.name = name
          def width(self): return len(self.name)
      class Shelf:
          def __init__(self): self.items = []
          def add(self, name): self.items.append(Book(name))
          def get(self, at):
              if at < 0: raise IndexError()
              return self.items[at]
          def all(self): return self.items
          def grid(self): return [self.items]
          def __iter__(self): return iter(self.items)
          def size(self): return len(self.items)
          def indexOf(self, book): return self.items.index(book)
          @staticmethod
          def mix(a, b, c, d, e, f, *g): return len(a[1]) + len(b) + len(c) + len(d) + e + len(g)
          @staticmethod
          def twice(f, n): return f(f(n))`,
  },
};

const checks = (body: string) => ({
  cases: '- { name: A, checks: { file: a.checks.ts } }',
  fixtures: {
    'a.checks.ts': `import { capture, expect, expectText, fc, property, student } from 'katabook/checks';
      const { Shelf } = student;
      function shelfOf(...names) { const shelf = new Shelf(); for (const name of names) shelf.add(name); return shelf; }
      ${body}`,
  },
});
const tests = (...bodies: string[]) =>
  checks(bodies.map((body, at) => `it('${at}', () => { ${body} });`).join('\n'));
const partsOf = (result: Result): PartResult[] => result.cases.flatMap(({ parts }) => parts);

describe('the steps of a failure', () => {
  const written = tests(
    ...[
      "const s = shelfOf('a', 'b\"\\n', 'c', 'dddd'); const got = s.get(3).width()",
      "const s = shelfOf('a', 'bb'); const book = s.get(1); s.add('c'); const got = s.indexOf(book)",
      "const s = shelfOf('a', 'bb'); const got = s.all()[1].width()",
      "const s = shelfOf('a', 'bbb'); const got = s.grid()[0][1].width()",
      "const s = shelfOf('a', 'bb'); const got = [...s][1].width()",
      "const s = shelfOf('a'); expect(() => s.get(-1)).to.throw(); const got = s.size()",
      "const got = Shelf.mix([[1], [2, 3]], [1, 2], new Set(['a', \"'\"]), new Map([['k', 1]]), 2, 2 ** 40, 'x', 'y')",
      'const got = Shelf.twice((n) => n * 3, 2)',
      'const s = new Shelf(); for (let n = 0; n < 300; n++) s.add(`w${n}`); const got = s.size()',
      `const s = shelfOf('a', 'bb', 'c'); const book = s.get(1);
       for (let n = 0; n < 150; n++) expect([s.get(n % 3).width(), n % 7 || s.size()]).to.have.length(2);
       const got = book.width()`,
    ].map((body) => `${body}; expect(got).to.equal(-1);`),
  );
  for (const [language, files] of Object.entries(SHELVES)) {
    it(`give the same value when they are pasted into a cell, in ${language}`, async () => {
      needs(language);
      const languages = { [language]: { files: Object.keys(files) } };
      const course = courseWith({ exercise: JSON.stringify({ languages }), ...written });
      const [exercise, submission] = [await readExercise(course, 'sample'), submissionOf(files)];
      const result = await sharedGrader().grade(exercise, submission);
      const parts = partsOf(result);
      const values = ['4', '1', '2', '3', '2', '1', '11', '18', '300', '2'];
      expect(parts.map(({ actual, message }) => actual ?? message)).to.eql(values);
      expect(await paste(exercise, submission, result, parts)).to.eql(values);
      expect(parts.map(({ steps = [] }) => steps.length)).to.satisfy(
        (all) => Math.max(...all) < 20,
      );

      // A narrow terminal breaks and indents the lines.
      const cases = [{ ...result.cases[0], parts: [parts[0]] }];
      const screen = renderResult({ ...result, cases }, { width: 50, color: false });
      const copied = / {2}Steps([^]*)\n {2}Call/.exec(screen)![1];
      const part = {
        ...parts[0],
        steps: [`       ${copied}`],
        call: `            ${parts[0].call}`,
      };
      expect(copied.split('\n').length).to.be.above(parts[0].steps!.length);
      expect(await paste(exercise, submission, result, [part])).to.eql(['4']);
    });
  }

  it('keep the calls that change an object and also return a value', async () => {
    const files = {
      'Shelf.ts': `export class Shelf {
        n = 100;
        shrink() { return --this.n; }
        removeSome(a: number, b: number) { return (this.n -= a + b); }
        fits(a: number, b: number) { return a + b < this.n; }
        size() { return this.n; }
      }`,
    };
    const body = `const s = new Shelf(); s.shrink();
      for (let n = 0; n < 12; n++) s.removeSome(n % 2, n % 3);
      for (let n = 0; n < 60; n++) expect(s.fits(n, n + 1)).to.be.a('boolean');
      expect(s.size()).to.equal(-1);`;
    const languages = { typescript: { files: ['Shelf.ts'] } };
    const course = courseWith({ exercise: JSON.stringify({ languages }), ...tests(body) });
    const [exercise, submission] = [await readExercise(course, 'sample'), submissionOf(files)];
    const result = await sharedGrader().grade(exercise, submission);
    expect(partsOf(result)[0].steps!.join('\n')).to.include('52 calls that returned a value');
    expect(await paste(exercise, submission, result, partsOf(result))).to.eql(['81']);
  });

  it('keep what was done to the last objects, when most of the others are left out', async () => {
    const body = `const all = Array.from({ length: 90 }, () => shelfOf('a', 'b'));
      expect(all[80].size()).to.equal(-1);`;
    const languages = { typescript: { files: ['Shelf.ts'] } };
    const course = courseWith({ exercise: JSON.stringify({ languages }), ...tests(body) });
    const exercise = await readExercise(course, 'sample');
    const submission = submissionOf(SHELVES.typescript);
    const result = await sharedGrader().grade(exercise, submission);
    expect(partsOf(result)[0].steps!.join('\n')).to.include('Left out');
    expect(await paste(exercise, submission, result, partsOf(result))).to.eql(['2']);
  });
});

describe('the call of a failure', () => {
  const callsOf = async (written) =>
    partsOf(await grade(SHELVES.typescript, written)).map(({ call }) => call);

  it('is the one that gave the value, or none', async () => {
    const calls = await callsOf(
      tests(
        "const s = shelfOf('a', 'b'); expect([0, 1].filter((at) => s.get(at).width() > 1)).to.eql([0]);",
        "const s = shelfOf('a'); expect(s.size() + 1).to.equal(5);",
        "const s = shelfOf('a'); const all = s.all(); s.add('b'); expect(all).to.have.length(5);",
        "const s = shelfOf('a'); const [size, width] = [s.size(), s.get(0).width()]; expect(size).to.equal(5);",
        "const s = shelfOf('a'); expect(s.size()).to.equal(1); expect(s.get(0).width()).to.equal(5);",
        "const s = shelfOf('a'); expect(() => s.size()).to.throw();",
        "const s = shelfOf('a'); s.get(7).width();",
        "const s = shelfOf('a'); s.size(); throw new Error('No.');",
        "property(fc.nat(9), (n) => { expect(shelfOf('a').size()).to.equal(n < 5 ? 1 : 0); });",
      ),
    );
    expect(calls).to.eql([
      ...[undefined, undefined, 'shelf.all()', undefined, 'shelf.get(0).width()'],
      ...['shelf.size()', 'shelf.get(7)', undefined, 'shelf.size()'],
    ]);
  });

  it("is the one that made a driver's wrong line, or none", async () => {
    const drive = (lines: string, stdout: string) => ({
      name: lines + stdout,
      script: `const s = new Shelf(); s.add('abc'); s.add('de'); ${lines}`,
      stdout,
    });
    const later =
      'const [a, b] = [s.get(0).width(), s.size()]; s.add("x"); console.log(a); console.log(b);';
    const twins = 'const [a, b] = [s.get(1).width(), s.size()]; console.log(a); console.log(b);';
    const cases = [
      drive(later, '4\n2\n'),
      drive(later, '3\n5\n'),
      drive(twins, '7\n2\n'),
      drive('console.log("Width", s.get(0).width(), "of", s.size());', 'Width 4 of 2\n'),
      drive('s.size(); console.log("Done");', 'Over\n'),
      drive(later, '3\n9\n2\n'),
    ];
    expect(await callsOf({ cases: JSON.stringify(cases) })).to.eql([
      ...['shelf.get(0).width()', 'shelf.size()', 'shelf.get(1).width()', 'shelf.get(0).width()'],
      ...[undefined, undefined],
    ]);
    const joined =
      "const s = shelfOf('abc', 'de'); expectText(`${s.get(0).width()}\\n${s.size()}\\n`, '4\\n2\\n');";
    expect(await callsOf(tests(joined))).to.eql(['shelf.get(0).width()']);
  });

  it('is a place only where nothing else ran', async () => {
    const result = await grade(
      SHELVES.typescript,
      tests(
        "expect(shelfOf('a').size()).to.equal(5);",
        'expect(Shelf.twice((n) => n, 1)).to.equal(5);',
      ),
    );
    expect(partsOf(result).map(({ trace }) => trace)).to.eql([
      undefined,
      [{ file: 'Shelf.ts', line: 12, name: 'twice' }],
    ]);
  });
});

describe('what a failing part printed', () => {
  const TALKER = {
    'Talker.ts': `
      export function say(text: string, times = 1) {
        for (let n = 0; n !== times; n++) console.log(text, n);
        console.error('<done>');
        return 0;
      }`,
  };
  const row = (args: unknown[], more = {}) => ({ args, returns: 1, ...more });
  const table = (...rows: object[]) => JSON.stringify([{ name: 'A', call: 'Talker.say', rows }]);

  it('is in every report, but not for a pass or a hidden part', async () => {
    const cases = table(
      row(['alpha']),
      row(['beta'], { returns: 0 }),
      row(['CANARY'], { hidden: true }),
    );
    const result = await grade(TALKER, { cases });
    expect(partsOf(result).map(({ printed }) => printed)).to.eql([
      'alpha 0\n<done>\n',
      undefined,
      'CANARY 0\n<done>\n',
    ]);
    const shown = conceal(result);
    const html = renderResultHtml(shown);
    const texts = RESULT_REPORTS.map(({ render }) => render(shown));
    for (const text of [html, renderResult(shown, { width: 80, color: false }), ...texts])
      expect(text).to.include('alpha 0').and.not.include('CANARY');
    expect(html).not.to.include('<done>');
  });

  it('keeps the start and the end of much, and only the start of endless output', async () => {
    const cases = table(row(['line', 5000]), row(['line', -1]));
    const [long, endless] = partsOf(await grade(TALKER, { cases }));
    expect(long.printed).to.match(/^line 0\n[^]{0,200}\n…\n[^]{0,200}line 4999\n<done>\n$/);
    expect(endless.printed).to.match(/^line 0\n[^]{0,200}line 11\n…$/);
  });

  it("is that of a property's smallest failure", async () => {
    const body = 'property(fc.nat(99), (n) => student.Talker.say(`try${n}`) === 0 && n < 10);';
    const [part] = partsOf(await grade(TALKER, tests(body)));
    expect(part.printed).to.equal('try10 0\n<done>\n');
  });

  it("is that of a suite's test, from the run without the hidden tests", async () => {
    const code = `let heard = '';
      export function hear(text: string) { heard = text; }
      export function say() { console.log('hello', heard); return 0; }`;
    const result = await grade(
      { 'Talker.ts': code },
      {
        cases:
          '- { name: A, suite: { file: talker.test.ts }, tests: [{ match: "*secret", hidden: true }] }',
        fixtures: {
          'talker.test.ts': `import { expect } from 'chai';
            import { hear, say } from './Talker';
            it('open', () => { expect(say()).to.equal(1); });
            describe('more', () => { hear('CANARY'); it('secret', () => { expect(say()).to.equal(1); }); });`,
        },
        course: {
          'solutions/sample/typescript/Talker.ts': 'export const say = () => 1, hear = () => {};',
        },
      },
    );
    expect(partsOf(result)[0].printed).to.include('hello');
    expect(partsOf(result)[1].printed).to.include('CANARY');
    expect(JSON.stringify(conceal(result))).not.to.include('CANARY');
  });
});

describe('a hint', () => {
  it('is not given for code that does not compile', async () => {
    const rows = [{ args: [], returns: 1 }];
    const cases = JSON.stringify([
      { name: 'A', call: 'Calc.broken', rows, hint: 'Think.' },
      { name: 'B', call: 'Calc.broken', rows, hint: 'Think.', hidden: true },
      { name: 'C', call: 'Calc.wrong', rows, hint: 'Count.' },
    ]);
    const code =
      'export function broken() { return 1 +; }\nexport function other() { return +; }\nexport function wrong() { return 2; }';
    const result = conceal(await grade({ 'Calc.ts': code }, { cases }));
    const texts = RESULT_REPORTS.map(({ render }) => render(result));
    for (const text of [
      JSON.stringify(result),
      renderResult(result, { width: 80, color: false }),
      ...texts,
    ])
      expect(text).to.include('Count.').and.not.include('Think.');
  });
});
