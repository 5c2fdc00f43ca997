import { expect } from 'chai';
import { InseparableTests, type FileToExcerpt, UntracedTest } from '../../graders/analysis/excerpt';
import { excerpt } from '../../graders/authoring/pack/student/excerpts';
import { dedent } from '../support/files';

const NOTHING = { visible: () => false, hidden: () => false };

/** A test is written as its path, with slashes. It is hidden if that has the word canary. */
function file(path: string, tests: string[], text: string, isEntry = true): FileToExcerpt {
  const known = tests.map((name) => ({
    name,
    path: name.split('/'),
    hidden: /canary/i.test(name),
  }));
  return { path, text: dedent(text), tests: known, isEntry };
}

async function expectKept(files: FileToExcerpt[], kept: string[]) {
  const text = (await excerpt(files, NOTHING)).map((each) => each.text).join('\n');
  expect(text).not.to.match(/canary/i);
  for (const part of kept) expect(text).to.include(part);
}

describe('an excerpt of test code', () => {
  it('cuts inherited tests, and keeps what a framework calls by itself', () => {
    const tests = ['Sub/Sub/shown', 'Sub/Sub/canary'];
    const base = `
      abstract class Base {
        @Rule public Timeout limit = Timeout.seconds(1);
        static class Order implements Comparator<String> { public int compare(String a, String b) { return '/' / 2; } }
        record Canary(int x) {}
        @Check void shown() { sort(new Order(), Base::pick); }
        @Check void canary() { new Canary(1); }
        static int pick() { return 1; }
        public static void main(String[] args) { new Sub().canary(); }
      }`;
    return expectKept(
      [file('Sub.java', tests, 'class Sub extends Base {}'), file('Base.java', tests, base, false)],
      ['@Rule', "return '/' / 2;", 'static int pick()', 'void shown()'],
    );
  });

  it('tells apart methods of one name in nested classes', () =>
    expectKept(
      [
        file(
          'T.java',
          ['T/T/works', 'T/T/Canary/works'],
          `
          class T {\r
            @Test void works() { /* CANARY */ }\r
            @Nested class Canary { @Test void works() { } }\r
          }`,
        ),
      ],
      ['@Test void works()'],
    ));

  it('leaves no block of a .py file empty, and no comma behind', () =>
    expectKept(
      [
        file(
          't.py',
          ['T/test_a', 'T/test_canary'],
          `
          from data import (
              canary,  # CANARY
              shown,
          )
          pytestmark = pytest.mark.slow
          class T(unittest.TestCase):
              """CANARY"""
              def setUp(self):
                  self.big = ["CANARY"]
                  self.big.append("CANARY")
              def test_a(self):
                  big = 7 // 2
                  assert shown(f"#{big}")
              def test_canary(self):
                  assert canary(self.big)
          if __name__ == "__main__":
              T().test_canary()`,
        ),
      ],
      ['(\n    shown,\n)', 'pytestmark', 'def setUp(self):\n        pass', '7 // 2', 'f"#{big}"'],
    ));

  it('follows titles through functions that make tests', () =>
    expectKept(
      [
        file(
          't.js',
          ['Sums/adds 1', 'Sums/adds canary', "Jo's/x"],
          `
          const { shown, other } = require('./data');
          const adds = (title, value) => it(\`adds \${title}\`, () => check(value, /\\/\\/ a/));
          describe('Sums', () => {
            adds('1', shown);
            adds('canary', 'CANARY');
          });
          describe('Jo\\'s', () => it('x', () => \`// \${1}\`));`,
        ),
      ],
      ["adds('1', shown)", '/\\/\\/ a/', '`// ${1}`'],
    ));

  it('keeps a test whose title is part of a hidden one, and the other way round', () =>
    expectKept(
      [
        file(
          't.js',
          ['adds', 'adds canary', 'x 1'],
          `
          it('adds', () => 1);
          ['canary'].forEach((word) => it('adds ' + word, () => 2));
          [1].forEach((n) => it(\`x \${n}\`, () => 3));`,
        ),
      ],
      ['() => 1', '() => 3'],
    ));

  it('cuts a test that is kept in a variable', () =>
    expectKept(
      [
        file(
          't.js',
          ['a', 'canary'],
          "const a = it('a', () => 1);\nexport const b = it('canary', () => 2);",
        ),
      ],
      ['() => 1'],
    ));

  it('cuts tests of a .py file that stand in a branch, are assigned, or are filled by a hook', () =>
    expectKept(
      [
        file(
          't.py',
          [
            'test_a',
            'test_b',
            'test_c',
            'test_canary_if',
            'test_canary_else',
            'test_canary_made',
            'test_canary_filled',
            'TestCanary/test_x',
            'TestT/test_d',
            'TestT/test_canary',
          ],
          `
          if sys.version_info >= (3, 8):
              def test_canary_if(): pass
              def test_a(): return 1
          try:
              import os
          except ImportError:
              pass
          else:
              def test_canary_else(): pass
          test_b = make(2)
          test_canary_made = make(3)
          TestCanary = make_class(4)
          class TestT:
              test_canary = make(5)
              test_d = make(6)
          def pytest_generate_tests(metafunc):
              if "big" in metafunc.fixturenames:
                  metafunc.parametrize("big", ["CANARY"])
              elif "small" in metafunc.fixturenames:
                  metafunc.parametrize(("small", "other"), [(7, 8)])
          def test_c(small, other): pass
          def test_canary_filled(big): pass`,
        ),
      ],
      ['return 1', 'make(2)', 'make(6)', '(7, 8)'],
    ));

  it('refuses a hidden test that it cannot trace to its code', async () => {
    const loop = 'for n in [1]: setattr(TestCanary, f"test_{n}", make(n))';
    for (const original of [
      file(
        't.py',
        ['test_a', 'test_canary'],
        'def test_a(): pass\nglobals()["test_canary"] = f(1)',
      ),
      file(
        't.py',
        ['test_a', 'TestCanary/test_1'],
        `def test_a(): pass\nclass TestCanary: pass\n${loop}`,
      ),
      file('t.js', ['a', 'canary'], "import { make } from './h';\nit('a', f);\nmake('canary', 1);"),
    ]) {
      const error = await excerpt([original], NOTHING).catch((thrown: unknown) => thrown);
      expect(error).to.be.instanceOf(UntracedTest).and.include({ file: original.path });
    }
  });

  it('refuses a file that it cannot read, rather than pass it on', async () => {
    const broken = file('T.java', ['T/T/canary'], 'class T {\n void canary( {');
    const error = await excerpt([broken], NOTHING).catch((thrown: unknown) => thrown);
    expect(error).to.be.instanceOf(InseparableTests).and.include({ file: 'T.java' });
  });
});
