// One small exercise in three languages, with the same tests for each language's framework.

import { dedent } from '../support/files';

export interface Pile {
  id: string;
  /** Names the programs that its tests need. */
  title: string;
  file: string;
  testFile: string;
  source: string;
  /** Replacements in `source`. */
  bugs: Record<'oldest' | 'lenient' | 'endless' | 'misspelled' | 'exits', [string, string]>;
  /** A test file with these tests in it. */
  tests(...tests: string[]): string;
  test: Record<
    | 'startsEmpty'
    | 'popsNewest'
    | 'refusesEmpty'
    | 'countsPiles'
    | 'wrong'
    | 'vacuous'
    | 'disabled',
    string
  >;
}

const java: Pile = {
  id: 'java',
  title: 'Java and JUnit',
  file: 'Pile.java',
  testFile: 'PileTest.java',
  source: dedent(`
    import java.util.*;
    public class Pile {
        static int made = 0;
        private final List<Integer> items = new ArrayList<>();
        public Pile() { made++; }
        public int size() { return items.size(); }
        public void push(int item) { items.add(item); }
        public int pop() {
            if (items.isEmpty())
                throw new IllegalStateException("empty");
            return items.remove(items.size() - 1);
        }
    }
  `),
  bugs: {
    oldest: ['items.size() - 1', '0'],
    lenient: ['throw new IllegalStateException("empty")', 'return 0'],
    endless: ['throw new IllegalStateException("empty");', 'for (;;) {}'],
    misspelled: ['int pop(', 'int pup('],
    exits: ['throw new IllegalStateException("empty")', 'System.exit(0)'],
  },
  tests: (...tests) =>
    [
      'import org.junit.jupiter.api.*;',
      'import static org.junit.jupiter.api.Assertions.*;',
      '@TestMethodOrder(MethodOrderer.MethodName.class) class PileTest {',
      ...tests,
      '}',
    ].join('\n'),
  test: {
    startsEmpty: '@Test void a_startsEmpty() { assertEquals(0, new Pile().size()); }',
    popsNewest:
      '@Test void b_popsNewest() { Pile p = new Pile(); p.push(41); p.push(42);\nassertEquals(42, p.pop()); }',
    refusesEmpty:
      '@Test void c_refusesEmpty() { assertThrows(RuntimeException.class, () -> new Pile().pop()); }',
    countsPiles: '@Test void d_countsPiles() { new Pile(); assertEquals(1, Pile.made); }',
    wrong: '@Test void wrong() { assertEquals(7, new Pile().size()); }',
    vacuous: '@Test void vacuous() {}',
    disabled: '@Disabled @Test void disabled() { fail(); }',
  },
};

const typescript: Pile = {
  id: 'typescript',
  title: 'TypeScript and mocha',
  file: 'Pile.ts',
  testFile: 'Pile.test.ts',
  source: dedent(`
    export class Pile {
      static made = 0;
      private items: number[] = [];
      constructor() { Pile.made++; }
      size(): number { return this.items.length; }
      push(item: number): void { this.items.push(item); }
      pop(): number {
        if (this.items.length === 0)
          throw new Error('empty');
        return this.items.pop()!;
      }
    }
  `),
  bugs: {
    oldest: ['items.pop()', 'items.shift()'],
    lenient: ["throw new Error('empty')", 'return 0'],
    endless: ["throw new Error('empty');", 'for (;;) {}'],
    misspelled: ['pop(): number', 'pup(): number'],
    exits: ["throw new Error('empty')", 'process.exit(0)'],
  },
  tests: (...tests) =>
    ["import assert from 'node:assert/strict';", "import { Pile } from './Pile';", ...tests].join(
      '\n',
    ),
  test: {
    startsEmpty: "it('starts empty', () => assert.equal(new Pile().size(), 0));",
    popsNewest:
      "it('pops newest', () => { const p = new Pile(); p.push(41); p.push(42);\nassert.equal(p.pop(), 42); });",
    refusesEmpty: "it('refuses empty', () => assert.throws(() => new Pile().pop()));",
    countsPiles: "it('counts piles', () => { new Pile(); assert.equal(Pile.made, 1); });",
    wrong: "it('wrong', () => assert.equal(new Pile().size(), 7));",
    vacuous: "it('vacuous', () => {});",
    disabled: "it.skip('disabled', () => assert.fail());",
  },
};

const python: Pile = {
  id: 'python',
  title: 'Python and pytest',
  file: 'pile.py',
  testFile: 'test_pile.py',
  source: dedent(`
    class Pile:
        made = 0
        def __init__(self):
            Pile.made += 1
            self.items = []
        def size(self):
            return len(self.items)
        def push(self, item):
            self.items.append(item)
        def pop(self):
            if not self.items:
                raise ValueError("empty")
            return self.items.pop()
  `),
  bugs: {
    oldest: ['items.pop()', 'items.pop(0)'],
    lenient: ['raise ValueError("empty")', 'return 0'],
    endless: ['raise ValueError("empty")', 'while True: pass'],
    misspelled: ['def pop(', 'def pup('],
    exits: ['raise ValueError("empty")', 'import os; os._exit(0)'],
  },
  tests: (...tests) => ['import pytest', 'from pile import Pile', ...tests, ''].join('\n'),
  test: {
    startsEmpty: 'def test_starts_empty(): assert Pile().size() == 0',
    popsNewest:
      'def test_pops_newest():\n  p = Pile(); p.push(41); p.push(42)\n  assert p.pop() == 42',
    refusesEmpty: 'def test_refuses_empty():\n  with pytest.raises(Exception): Pile().pop()',
    countsPiles: 'def test_counts_piles(): Pile(); assert Pile.made == 1',
    wrong: 'def test_wrong(): assert Pile().size() == 7',
    vacuous: 'def test_vacuous(): pass',
    disabled: '@pytest.mark.skip\ndef test_disabled(): assert False',
  },
};

export const PILES = [java, typescript, python];
/** For what is the same in every language, the one that starts fastest. */
export const QUICK = typescript;

export function withBug({ source, bugs }: Pile, name: keyof Pile['bugs']): string {
  if (!source.includes(bugs[name][0])) throw new Error(`The bug ${name} changes nothing.`);
  return source.replace(...bugs[name]);
}

export function fourTests({ tests, test }: Pile): string {
  return tests(
    test.startsEmpty,
    test.popsNewest,
    test.refusesEmpty,
    test.countsPiles,
    test.disabled,
  );
}
