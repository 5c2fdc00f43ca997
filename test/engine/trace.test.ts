import { join } from 'node:path';
import { expect } from 'chai';
import * as api from '../../graders';
import { effectsAt } from '../../graders/reports/step-list';
import type { Files } from '../support/files';
import { courseWith } from '../support/grade';
import { needsFramework } from '../support/needs';

// The three have the same members. A comment marks a line that the tests look for.
const SUBJECTS: Record<string, { file: string; code: string; suite: Files }> = {
  java: {
    file: 'Box.java',
    code: `
      import java.util.*;
      public class Box {
        static List<Box> all = new ArrayList<>();
        String label;
        List<Object> items = new ArrayList<>();
        Box(String label) { this.label = label; all.add(this); }
        public String toString() { System.out.print("spied"); return ""; }
        public int hashCode() { System.out.print("spied"); return 0; }
        int add(Object item) {
          items.add(item); // add
          System.out.println("added"); // print
          return twice(items.size()); // call
        }
        static int twice(int n) {
          return n < 50 ? 2 * n : 0; // twice
        }
        static void tell() {
          System.out.println(new Box("a").add(1)); // tell
        }
        static int count(int n) {
          int i = 0;
          while (i != n) { // loop
            i++;
          }
          return i; // counted
        }
        static int roll() {
          int face = new Random().nextInt(1000000);
          return face;
        }
        static int deep(int n) { return deep(n + 1); }
        public static void main(String[] args) {
          String name = new Scanner(System.in).nextLine();
          System.out.println("Hello " + name);
          System.exit(3); // exit
        }
      }`,
    suite: {
      'BoxTest.java': `
        import org.junit.jupiter.api.*;
        class BoxTest {
          @Test void shown() { Assertions.assertEquals(7, Box.twice(3)); }
          @Test void secret() { Box.twice(31337); }
        }`,
    },
  },
  typescript: {
    file: 'Box.ts',
    code: `
      export class Box {
        static all: Box[] = [];
        #spy = new Proxy({}, { ownKeys: () => (console.log('spied'), []), getPrototypeOf: () => (console.log('spied'), null) });
        items: unknown[] = [];
        constructor(public label: string) { Box.all.push(this); }
        toString() { console.log('spied'); return ''; }
        get size() { console.log('spied'); return 0; }
        add(item: unknown) {
          this.items.push(item) // add
          console.log('added') // print
          return Box.twice(this.items.length) // call
        }
        static twice = (n: number) =>
          n < 50 ? 2 * n : 0; // twice
        static tell() {
          console.log(new Box('a').add(1)); // tell
        }
        static count(n: number) {
          let i = 0;
          while (i !== n) // loop
            i++;
          return i; // counted
        }
        static roll() {
          const face = Math.floor(Math.random() * 1000000);
          return face;
        }
        static deep(n: number): number { return Box.deep(n + 1); }
      }
      if (require.main === module) {
        const name = require('fs').readFileSync(0, 'utf8').trim();
        console.log('Hello ' + name);
        process.exit(3); // exit
      }`,
    suite: {
      'Box.test.ts': `
        import { expect } from 'chai';
        import { Box } from './Box';
        it('shown', () => { expect(Box.twice(3)).to.equal(7); });
        it('secret', () => { Box.twice(31337); });`,
    },
  },
  python: {
    file: 'box.py',
    code: `
      import random, sys
      class Box:
          all = []
          def __init__(self, label): self.label = label; self.items = []; Box.all.append(self)
          def __getattr__(self, name): print("spied"); raise AttributeError(name)
          def __repr__(self): print("spied"); return ""
          def add(self, item):
              self.items.append(item)  # add
              print("added")  # print
              return Box.twice(len(self.items))  # call
          @staticmethod
          def twice(n):
              return 2 * n if n < 50 else 0  # twice
          @staticmethod
          def tell():
              print(Box("a").add(1))  # tell
          @staticmethod
          def count(n):
              i = 0
              while i != n:  # loop
                  i += 1
              return i  # counted
          @staticmethod
          def roll():
              face = random.randrange(1000000)
              return face
          @staticmethod
          def deep(n): return Box.deep(n + 1)
      if __name__ == "__main__":
          name = input()
          print("Hello " + name)
          sys.exit(3)  # exit`,
    suite: {
      'test_box.py': `
        import unittest
        from box import Box
        class TestBox(unittest.TestCase):
            def test_shown(self): self.assertEqual(Box.twice(3), 7)
        def test_secret(): Box.twice(31337)`,
    },
  },
};

const table = (name: string, call: string, args: unknown[], more = {}) => ({
  name,
  call,
  rows: [{ args, returns: -5 }],
  ...more,
});

const casesFor = (suite: string) => [
  { name: 'Passes', call: 'Box.twice', rows: [{ args: [1], returns: 2 }] },
  table('Add', 'box.add', [[1, 2]], { setup: 'const box = new Box("a");' }),
  table('Long', 'Box.count', [20_000]),
  table('Endless', 'Box.count', [-1], { limits: { seconds: 0.3 } }),
  table('Tell', 'Box.tell', []),
  table('Roll', 'Box.roll', []),
  table('Deep', 'Box.deep', [0]),
  table('Hidden', 'Box.twice', [4], { hidden: true }),
  { name: 'Program', run: 'Box', stdin: 'Ada\n', stdout: 'Hello Ada\n' },
  { name: 'Property', checks: { file: 'checks.ts' } },
  { name: 'Suite', suite: { file: suite }, tests: [{ match: '*secret', hidden: true }] },
  {
    name: 'Rows',
    setup: 'const box = new Box("a");\nconst other = new Box("SECRET");',
    call: 'box.add',
    rows: [
      { args: [1], returns: 0 },
      { args: [{ expr: 'other' }], returns: 0, hidden: true },
    ],
  },
  {
    name: 'Shared rows',
    setup: 'const box = new Box("a");\nconst other = new Box("SECRET");\nbox.add(other);',
    call: 'box.add',
    rows: [
      { args: [1], returns: 0 },
      { args: [{ expr: 'other' }], returns: 0, hidden: true },
    ],
  },
  { name: 'By hand', manual: true },
];

const CHECKS = `
  import { fc, property, student } from 'katabook/checks';
  it('doubles', () => property(fc.nat(1000), (n) => student.Box.twice(n) === 2 * n));
`;

for (const [language, { file, code, suite }] of Object.entries(SUBJECTS)) {
  describe(`recording in ${language}`, () => {
    needsFramework(language);
    let trace: (options?: api.TraceOptions) => Promise<api.Trace>;
    let grader: api.Grader;
    const lineOf = (mark: string) => code.split('\n').findIndex((one) => one.endsWith(` ${mark}`));
    const printedIn = ({ steps }: api.Trace) => steps.map(({ printed }) => printed).join('');

    before(async () => {
      const course = courseWith({
        exercise: JSON.stringify({ languages: { [language]: { files: [file] } } }),
        cases: JSON.stringify(casesFor(Object.keys(suite)[0])),
        fixtures: { ...suite, 'checks.ts': CHECKS },
        course: { [`work/${file}`]: code, [`solutions/sample/${language}/${file}`]: code },
      });
      const exercise = await api.readExercise(course, 'sample');
      grader = api.openGrader(course, { jobs: 1 });
      trace = (options) => grader.trace(exercise, join(course, 'work'), options);
    });
    after(() => grader.close());

    it('gives the first failing part its lines, stack, values and output, and runs no toString', async () => {
      const found = await trace();
      const { steps } = found;
      expect(found).to.include({ case: 'Add', cut: false });
      expect(found.verdict).to.include({ status: 'failed', actual: '2' });
      const first = steps.findIndex((step) => step.function === 'add');
      expect(steps.slice(first).map(({ line, depth, printed }) => [line, depth, printed])).to.eql([
        [lineOf('add'), 1, ''],
        [lineOf('print'), 1, 'added\n'],
        [lineOf('call'), 1, ''],
        [lineOf('twice'), 2, ''],
      ]);
      expect(printedIn(found)).to.equal('added\n');
      expect(steps.slice(-2).map(({ returned }) => returned)).to.eql(['2', '2']);

      const itemsAt = (index: number) => {
        const [self] = api.stackAt(found, index).at(-1).variables;
        return api.childrenAt(found, self.object, index).find(({ name }) => name === 'items').value;
      };
      expect([first, first + 1, first + 3].map(itemsAt)).to.eql(['[]', '[[1, 2]]', '[[1, 2]]']);
      const stack = api.stackAt(found, first + 3);
      expect(stack.map((frame) => frame.function)).to.eql(['twice', 'add']);
      expect(stack[0].variables[0]).to.eql({ name: 'n', value: '1' });
    });

    it('shows a print on its own line, and not on the last line that it called', async () => {
      const found = await trace({ case: 'Tell' });
      const prints = found.steps.flatMap(({ line }, index) => {
        const [, text] = /prints (.*)/.exec(effectsAt(found, index)) ?? [];
        return text ? [[line, text]] : [];
      });
      expect(prints).to.eql([
        [lineOf('tell'), '"2"'],
        [lineOf('print'), '"added"'],
      ]);
      expect(printedIn(found)).to.equal('added\n2\n');
    });

    it('keeps the start and the true end of a long run', async () => {
      const { steps, cut, gap } = await trace({ case: 'Long' });
      expect([cut, steps.length, gap.at]).to.eql([true, 12_000, 6000]);
      expect(steps.at(-1)).to.include({ line: lineOf('counted'), returned: '20000' });
      const before = steps.findIndex((step) => step.function === 'count');
      expect(gap.omitted + steps.length - before).to.equal(2 * 20_000 + 3);
    });

    it('shows an endless loop, and an endless recursion', async () => {
      const { steps, cut, verdict } = await trace({ case: 'Endless' });
      expect([cut, steps.length, verdict.status]).to.eql([true, 12_000, 'timeout']);
      expect(verdict.trace[0].line).to.equal(lineOf('loop'));
      expect(Number(steps.at(-1).variables.i)).to.be.above(990_000);

      const deep = await trace({ case: 'Deep' });
      expect(deep.verdict.message).to.contain('stack overflow');
      const stack = api.stackAt(deep, deep.steps.length - 1);
      expect(stack.length).to.be.above(1000);
      expect(deep.steps.at(-1).depth).to.equal(Number(deep.steps.at(-1).variables.n) + 1);
    });

    it('has the random numbers of the run that failed', async () => {
      const { steps, verdict } = await trace({ case: 'roll' });
      expect(steps.at(-1).variables.face).to.equal(verdict.actual);
    });

    it('follows a program to its exit', async () => {
      const found = await trace({ case: 'Program' });
      expect(found.steps.at(-1).line).to.equal(lineOf('exit'));
      expect(found.steps.at(-1).variables.name).to.match(/^["']Ada["']$/);
      expect(printedIn(found)).to.equal('Hello Ada\n');
    });

    it("records only a property's smallest failing run", async () => {
      const { steps } = await trace({ case: 'Property' });
      const calls = steps.filter((step) => step.function === 'twice');
      expect(calls.map(({ variables }) => variables.n)).to.eql(['50']);
    });

    it('records a visible test of a suite, and a hidden one only when revealed', async () => {
      const { steps, verdict } = await trace({ case: 'Suite' });
      expect([steps.at(-1).variables.n, verdict.status]).to.eql(['3', 'failed']);
      const part = 2;
      expect(await trace({ case: 'Suite', part }).catch(String)).to.contain('only with --reveal');
      const revealed = await trace({ case: 'Suite', part, reveal: true });
      expect(revealed.steps.at(-1).variables.n).to.equal('31337');
    });

    it('shows nothing of what a set-up builds for hidden rows', async () => {
      const apart = await trace({ case: 'Rows' });
      expect(apart.steps.find((step) => step.function === 'add').variables.item).to.equal('1');
      const shared = await trace({ case: 'Shared rows' }).catch(String);
      expect(shared).to.contain('box.add(1) cannot be recorded, since it cannot run apart');
      expect(JSON.stringify(apart)).not.to.contain('SECRET');
      const revealed = await trace({ case: 'Rows', part: 2, reveal: true });
      expect(JSON.stringify(revealed)).to.contain('SECRET');
      const whole = await trace({ case: 'Shared rows', reveal: true });
      expect([whole.part, whole.verdict.actual, whole.diverged]).to.eql([
        'box.add(1)',
        '4',
        undefined,
      ]);
      expect(JSON.stringify(whole.steps)).to.contain('SECRET');
    });

    it('says why a part cannot be recorded', async () => {
      const refusals: [api.TraceOptions, string][] = [
        [{ case: 'Hidden' }, '"Hidden" is hidden, so its steps are shown only with --reveal.'],
        [{ case: 'Rows', part: 2 }, 'Part 2 of "Rows" is hidden'],
        [{ case: 'Rows', part: 3 }, '"Rows" has no part 3. Give 1 to 2.'],
        [{ case: 'By hand' }, '"By hand" is marked by a person, so it has no steps to record.'],
        [{ case: 'Lung' }, 'There is no case "Lung". The nearest is "Long".'],
        [{ part: 1 }, 'Name the case too'],
      ];
      for (const [options, message] of refusals)
        expect(await trace(options).catch(String))
          .to.contain('UsageError')
          .and.contain(message);
    });
  });
}

describe('a TypeScript loop on one line', () => {
  // Each runs for three turns. A `do` has no test before its first.
  const LOOPS = {
    'for (let i = 0; i < 3; i++) t += 1;': 4,
    'for (; t < 3; ) { if (t >= 0) t++; }': 4,
    'for (const x of [1, 1, 1]) { t += x; t *= 1; }': 4,
    'while (t < 3) t++;': 4,
    'do { t++; } while (t < 3);': 3,
    'do {} while (++t < 3);': 3,
  };

  it('has one step for each turn, and one for the test that ends it', async () => {
    const loops = Object.keys(LOOPS).flatMap((loop) => ['t = 0;', loop]);
    const code = ['export function f(t) { t++; t++;', ...loops, 'return t; }'].join('\n');
    const course = courseWith({
      exercise: 'languages: { typescript: { files: [Loops.ts] } }',
      cases: JSON.stringify([table('Loops', 'Loops.f', [0])]),
      course: { 'work/Loops.ts': code },
    });
    const exercise = await api.readExercise(course, 'sample');
    const grader = api.openGrader(course, { jobs: 1 });
    const { steps } = await grader.trace(exercise, join(course, 'work')).finally(grader.close);
    const counts = code
      .split('\n')
      .map((_, at) => steps.filter(({ line }) => line === at + 1).length);
    expect(counts).to.eql([1, ...Object.values(LOOPS).flatMap((count) => [1, count]), 1]);
  });
});
