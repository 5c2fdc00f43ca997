// Functions and tuples cross in the same way in every language.

import { expect } from 'chai';
import { stringify } from 'yaml';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const SOURCES = {
  Java: {
    'Higher.java': `
      import java.util.*;
      import java.util.function.*;

      public class Higher {
        interface Rule { boolean holds(int a, int b); default boolean fails(int a, int b) { return !holds(a, b); } }
        private Consumer<String> listener;
        private final int size;
        Higher(int size) { this.size = size; }
        int size() { return size; }
        void listen(Consumer<String> listener) { this.listener = listener; }
        void tell(String news) { listener.accept(news); }
        static int twice(IntUnaryOperator f, int n) { return f.applyAsInt(f.applyAsInt(n)); }
        static boolean breaks(Rule rule, int a, int b) { return rule.fails(a, b); }
        static Higher least(List<Higher> all, Comparator<Higher> order) { return Collections.min(all, order); }
        static List<Integer> fold(BiFunction<List<Integer>, Integer, List<Integer>> f) { return f.apply(f.apply(List.of(), 1), 2); }
        static IntUnaryOperator adder(int n) { return x -> x + n; }
        static IntUnaryOperator same(IntUnaryOperator f) { return f; }
        static String attempt(Runnable action) {
          try { action.run(); return "fine"; } catch (Throwable e) { return e.getMessage(); }
        }
        static void forever(Runnable action) { while (true) action.run(); }
        static int sum(List<Integer> numbers) { return numbers.get(0) + numbers.get(1); }
        static List<Integer> pair() { return List.of(1, 2); }
      }`,
  },
  TypeScript: {
    'Higher.ts': `
      export class Higher {
        private listener?: (news: string) => void;
        constructor(private readonly count: number) {}
        size() { return this.count; }
        listen(listener) { this.listener = listener; }
        tell(news: string) { this.listener(news); }
        static twice(f, n: number) { return f(f(n)); }
        static breaks(rule, a: number, b: number) { return !rule(a, b); }
        static least(all: Higher[], order) { return [...all].sort(order)[0]; }
        static fold(f) { return [1, 2].reduce((all, n) => f(all, n), []); }
        static adder(n: number) { return (x: number) => x + n; }
        static same(f) { return f; }
        static attempt(action) { try { action(); return 'fine'; } catch (e) { return e.message; } }
        static forever(action) { for (;;) action(); }
        static sum(numbers: number[]) { return numbers[0] + numbers[1]; }
        static pair() { return [1, 2]; }
      }`,
  },
  Python: {
    'higher.py': `
      import functools

      class Higher:
          def __init__(self, count): self.count = count
          def size(self): return self.count
          def listen(self, listener): self.listener = listener
          def tell(self, news): self.listener(news)

      def twice(f, n): return f(f(n))
      def breaks(rule, a, b): return not rule(a, b)
      def least(items, order): return min(items, key=functools.cmp_to_key(order))
      def fold(f): return f(f([], 1), 2)
      def adder(n): return lambda x: x + n
      def same(f): return f
      def attempt(action):
          try:
              action()
              return "fine"
          except Exception as error:
              return str(error)
      def forever(action):
          while True: action()
      def sum(numbers): return numbers[0] + numbers[1] if type(numbers) is tuple else None
      def pair(): return (1, 2)`,
  },
};

const CHECKS: [name: string, status: string, body: string][] = [
  ['a function is called', 'passed', 'expect(Higher.twice((n) => n * 3, 2)).to.equal(18);'],
  [
    'it fits a type of the student',
    'passed',
    'expect(Higher.breaks((a, b) => a < b, 2, 1)).to.equal(true);',
  ],
  [
    'it may use the objects that it is given',
    'passed',
    `const all = [5, 2, 9].map((size) => new Higher(size));
    expect(Higher.least(all, (a, b) => a.size() - b.size()) === all[1]).to.equal(true);`,
  ],
  [
    'it may be kept, and called later',
    'passed',
    `const heard = [], higher = new Higher(0);
    higher.listen((news) => { heard.push(news); });
    higher.tell('one'); higher.tell('two');
    expect(heard).to.eql(['one', 'two']);`,
  ],
  [
    'calls nest',
    'passed',
    'expect(Higher.twice((n) => Higher.twice((m) => m + n, n), 1)).to.equal(9);',
  ],
  [
    'it may change a list that it returns',
    'passed',
    'expect(Higher.fold((all, n) => { all.push(n); return all; })).to.eql([1, 2]);',
  ],
  ['a returned function can be called', 'passed', 'expect(Higher.adder(5)(2)).to.equal(7);'],
  ['and passed back', 'passed', 'expect(Higher.twice(Higher.adder(5), 1)).to.equal(11);'],
  [
    'a function comes back as itself',
    'passed',
    'const f = (n) => n; expect(Higher.same(f) === f).to.equal(true);',
  ],
  [
    'what it throws can be caught',
    'passed',
    `expect(Higher.attempt(() => { throw new Error('boom'); })).to.equal('boom');`,
  ],
  ['but not a failed assertion', 'failed', 'Higher.attempt(() => { expect(1).to.equal(2); });'],
  [
    'an uncaught one fails the part',
    'error',
    `Higher.twice((n) => { throw new Error('boom'); }, 1);`,
  ],
  ['calling it for ever is a timeout', 'timeout', 'Higher.forever(() => {});'],
  ['the next part is unharmed', 'passed', 'expect(Higher.twice((n) => n, 4)).to.equal(4);'],
  ['a tuple can be passed', 'passed', 'expect(Higher.sum(as.tuple([3, 4]))).to.equal(7);'],
  ['a tuple equals an array in a check', 'passed', 'expect(Higher.pair()).to.eql([1, 2]);'],
  ['a returned tuple goes back as one', 'passed', 'expect(Higher.sum(Higher.pair())).to.equal(3);'],
];

const CASES = [
  { name: 'Checks', checks: { file: 'higher.checks.ts' }, limits: { seconds: 0.5 } },
  {
    name: 'Function',
    call: 'Higher.twice',
    rows: [{ args: [{ expr: '(n) => n + 1' }, 1], returns: 4 }],
  },
  { name: 'Given', call: 'Higher.sum', rows: [{ args: [{ tuple: [1, 2] }], returns: 3 }] },
  {
    name: 'Returned',
    call: 'Higher.pair',
    rows: [{ returns: { tuple: [1, 2] } }, { returns: [1, 2] }],
  },
];

for (const [language, files] of Object.entries(SOURCES)) {
  describe(`Functions and tuples in ${language}`, () => {
    needs(language);
    let parts;
    before(async () => {
      const checks = `import { as, expect, student } from 'katabook/checks';
        const { Higher } = student;
        ${CHECKS.map(([name, , body]) => `it(${JSON.stringify(name)}, () => { ${body} });`).join('\n')}`;
      const result = await grade(files, {
        cases: stringify(CASES),
        fixtures: { 'higher.checks.ts': checks },
      });
      expect(result.status, result.reason).to.equal('graded');
      parts = Object.fromEntries(result.cases.map((one) => [one.name, one.parts]));
    });

    CHECKS.forEach(([name, status], index) => {
      it(name, () =>
        expect(parts.Checks[index].status, JSON.stringify(parts.Checks[index])).to.equal(status),
      );
    });

    it('a row shows the function that it passed, and the call that was given it', () => {
      const [{ status, call, actual }] = parts.Function;
      const passed =
        { Java: '(n) -> n + 1', Python: 'lambda n: n + 1' }[language] ?? '(n) => n + 1';
      expect([status, call, actual]).to.eql(['failed', `Higher.twice(${passed}, 1)`, '3']);
    });

    it('a row tells a tuple from a list only where the language does', () => {
      const [asTuple, asList] = parts.Returned;
      expect([parts.Given[0].status, asTuple.status]).to.eql(['passed', 'passed']);
      if (language !== 'Python') return expect(asList.status).to.equal('passed');
      expect(asList).to.include({
        status: 'failed',
        message: 'Expected the list [1, 2] but got the tuple (1, 2).',
        expected: '[1, 2]',
        actual: '(1, 2)',
      });
    });
  });
}

describe('A function that cannot behave as it would beside the code', () => {
  for (const [script, reason] of [
    ['Higher.fold((all, n) => { all.push(n); })', 'gets copies of collections'],
    ['Higher.twice(async (n) => n, 1)', 'cannot be async'],
  ]) {
    it(`leaves the work ungraded: ${script}`, async () => {
      const cases = stringify([{ name: 'A', script, stdout: '' }]);
      const result = await grade(SOURCES.TypeScript, { cases });
      expect(result.status).to.equal('ungraded');
      expect(result.reason).to.include(reason);
    });
  }
});

describe('An undefined that is passed', () => {
  const cases = `- { name: A, call: Greet.greet, rows: [{ args: [{ expr: undefined }], returns: you }, { args: [null], returns: null }] }`;

  it('gives way to a default in TypeScript', async () => {
    const result = await grade(
      { 'Greet.ts': "export const greet = (name = 'you') => name;" },
      { cases },
    );
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });

  it('is None in Python', async () => {
    needs('python');
    const result = await grade({ 'greet.py': 'def greet(name="you"): return name' }, { cases });
    expect(result.cases[0].parts[0]).to.include({ call: 'Greet.greet(None)', actual: 'None' });
  });
});
