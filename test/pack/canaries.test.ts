// Everything that students must not get holds the word CANARY, in its text or its name.
import { expect } from 'chai';
import type { Pack } from '../../graders/authoring/pack';
import { folderWith } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import { calcCourse, CALC, canariesIn, gradeInPack, studentPackOf, textsOf } from './support';

describe("a student's pack", () => {
  let pack: Pack;

  before(async () => {
    const course = calcCourse({
      exercise: `
        # CANARY in a comment
        title: Sums
        languages: { typescript: { files: [Calc.ts] } } # CANARY`,
      cases: `
        # CANARY above the cases
        - name: Hidden run
          points: 2
          hidden: true
          hint: CANARY in a hint
          limits: &CANARY_anchor { seconds: 3 }
          run: { file: CanaryDriver.ts }
          args: [CANARY]
          stdin: { file: canary.in }
          inputs: { canary.txt: CANARY, words.txt: { file: words.txt } }
          stdout: { file: canary.out }
        - name: Run # CANARY beside a name
          limits: *CANARY_anchor
          run: { file: drivers/Driver.ts }
          args: [007]
          inputs: { words.txt: { file: words.txt } }
          stdout: { anyOf: [{ file: ../common/run.out }, "other"] }
        - name: Hidden script
          hidden: true
          script: console.log(Helper.canaryText(), "CANARY");
          stdout: CANARY CANARY
        - name: Script
          script: console.log(Helper.twice(2));
          stdout: 4
        - name: Table
          points: 8
          setup: |
            const one = 1; // CANARY
            const canaryWord = "CANARY";
          call: Calc.add
          rows:
            - { args: [{ expr: one }, 2], returns: 3 }
            - { name: CANARY, args: [{ expr: canaryWord }, s], returns: CANARYs, hidden: true }
            - { args: [2, 2], returns: 4 }
            - { args: [CANARY, ''], returns: CANARY, hidden: true }
            - { args: [CANARY, x], returns: CANARYx, hidden: true, scored: false }
        - { name: CSV, call: Calc.add, rows: { file: sums.csv }, requires: Table }
        - name: Hidden CSV
          hidden: true
          call: Calc.add
          rows: { file: canary.csv, unscored: [[CANARY, b]] }
        - { name: Checks, points: 2, checks: { file: calc.checks.ts, describe: Sums } }
        - { name: Hidden block, hidden: true, checks: { file: calc.checks.ts, describe: Sums CANARY } }
        - { name: Hidden checks, hidden: true, checks: { file: canary.checks.ts } }
        - { name: Hidden rule, hidden: true, penalty: 1, rule: { forbids: CANARY } }
        - { name: Bonus, hidden: true, extra: true, script: '"CANARY"' }
        - { name: Style, manual: true }`,
      fixtures: {
        'canary.in': 'CANARY',
        'canary.out': 'CANARY',
        'canary.csv': 'a,b,returns\nCANARY,a,CANARYa\nCANARY,b,CANARYb\n',
        'canary-data.txt': 'CANARY',
        'canary-unused.txt': 'CANARY',
        'canary.json': '{ "word": "CANARY" }',
        'words.txt': 'cat',
        'sums.csv': 'a,b,returns\n1,1,2\n',
        'named.txt': '1',
        'data/computed-2.txt': '2',
        'CanaryDriver.ts': 'console.log("CANARY");',
        'drivers/Driver.ts': 'console.log(process.argv[2]);',
        'support/typescript/Helper.ts': `
          import { add } from './Calc';
          import { CANARY } from './CanarySupport';
          export function twice(x: number) { return add(x, x); }
          export function canaryText() { return CANARY; }`,
        'support/typescript/CanarySupport.ts': 'export const CANARY = "CANARY";',
        'helpers.ts': `
          /*! CANARY in a licence */
          export const PAIRS = [[1, 2]];
          export const FOR_ANOTHER_FILE = JSON.parse('"CANARY"');
          export class Sums {
            of(a: number, b: number) { return /* CANARY */ a + b; }
            canary() { return 'CANARY'; }
          }`,
        'calc.checks.ts': `
          import { expect, fixture, student } from 'katabook/checks';
          import { add as oracle } from '../../solutions/sample/typescript/Calc';
          import data from './canary.json';
          import { PAIRS, Sums } from './helpers';
          export const words: string[] = [];
          words.push('CANARY');
          describe('Sums', () => {
            // CANARY in a visible block
            it('adds pairs', () => {
              for (const [a, b] of PAIRS) expect(student.Calc.add(a, b)).to.equal(new Sums().of(a, b));
            });
            it('adds files', () => {
              const [a, b] = [fixture('named.txt'), fixture(\`data/computed-\${1 + 1}.txt\`)];
              expect(student.Calc.add(Number(a), Number(b))).to.equal(3);
            });
          });
          describe('Sums CANARY', () => {
            it('CANARY', () => {
              expect([words[0], data.word, fixture('canary-data.txt'), new Sums().canary()]).to.be.ok;
              expect(student.Calc.add(1, 1)).to.equal(oracle(1, 1));
            });
          });
          for (const word of ['CANARY']) describe(\`No case runs \${word}\`, () => it('x', () => {}));`,
        'canary.checks.ts': `
          import { FOR_ANOTHER_FILE } from './helpers';
          it('CANARY', () => void FOR_ANOTHER_FILE);`,
      },
      course: {
        'fixtures/common/run.out': '007',
        'fixtures/canary/cases.yaml': 'CANARY',
        'exercises/canary/exercise.yaml': 'title: CANARY',
        'exercises/sample/starter/typescript/Calc.ts': 'export function add() {}',
        'exercises/sample/starter/typescript/Calc.ts~': CALC,
        'exercises/sample/canary-notes.txt': 'CANARY',
        'exercises/sample/a picture.svg': '<svg/>',
        'exercises/sample/sample.kata.md': `
          ![Sums](a%20picture.svg)

          \`\`\`check kata
          Hidden run
          \`\`\`

          \`\`\`output
          CANARY, from a revealed table
          \`\`\`
          `,
        'solutions/sample/harmless.yaml': '- CANARY',
        'solutions/sample/wrong/canary/Calc.ts': CALC.replace('+', '-'),
        'solutions/sample/wrong/canary/mistake.yaml': 'about: CANARY\ncaughtBy: Table',
        'marks/sample/marks.csv': 'student,points\nCANARY,1\n',
      },
    });
    pack = await studentPackOf(course);
  });

  it('holds no canary', () => {
    expect(canariesIn(pack)).to.deep.equal([]);
  });

  it('holds just what the visible cases need', () => {
    expect(pack.fromCourse).to.have.members([
      ...['exercise.yaml', 'sample.kata.md', 'a picture.svg', 'starter/typescript/Calc.ts'].map(
        (path) => `exercises/sample/${path}`,
      ),
      ...[
        ...['cases.yaml', 'calc.checks.ts', 'words.txt', 'sums.csv', 'named.txt'],
        ...['data/computed-2.txt', 'drivers/Driver.ts', 'borrowed/1/run.out'],
        'support/typescript/Helper.ts',
      ].map((path) => `fixtures/sample/${path}`),
    ]);
  });

  it('says what was left out, and what a hidden case shares', () => {
    expect(pack.notes.join('\n'))
      .to.include('Left out of exercises/sample/: canary-notes.txt.')
      .and.include('Students get all of fixtures/sample/words.txt');
  });

  it('keeps the maximum and the worth of each visible row, and gives no final score', async () => {
    const result = await gradeInPack(pack, { 'Calc.ts': 'export const add = () => 3;' });
    expect(result).to.include({ status: 'incomplete', score: null, max: 21 });
    const table = result.cases.find(({ name }) => name === 'Table');
    expect(table).to.include({ score: 2, max: 8 });
    expect(table?.parts.map(({ status }) => status)).to.deep.equal([
      ...['passed', 'withheld', 'failed', 'withheld', 'withheld'],
    ]);
    expect(pack.tried[0]).to.include({ earned: 9, max: 21 });
  });
});

describe("a student's pack of suites", () => {
  async function expectHalfWithheld(course: string, wrong: Record<string, string>) {
    const pack = await studentPackOf(course);
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(pack.tried[0]).to.include({ earned: 4, max: 11 });
    const { cases, status } = await gradeInPack(pack, wrong);
    expect([status, cases[0]?.score, cases[0]?.max]).to.deep.equal(['incomplete', 1, 10]);
    return textsOf(pack);
  }
  const casesFor = (visible: string, hidden: string): string => `
    - name: Suite
      points: 10
      suite: { file: ${visible} }
      tests:
        - { match: ["*canary*", "*Canary*"], points: 6, hidden: true }
        - { match: "*zero*", points: 1 }
    - { name: Hidden suite, hidden: true, suite: { file: ${hidden} } }`;

  it('withholds the hidden tests of a JUnit file in Java, with their data and helpers', async () => {
    needs('java', 'junit');
    const calc = (body: string) => `public class Calc { static int add(int a, int b) { ${body} } }`;
    const course = courseWith({
      exercise: 'languages: { java: { files: [Calc.java] } }',
      cases: casesFor('CalcTest.java', 'CanaryTest.java'),
      course: { 'solutions/sample/java/Calc.java': calc('return a + b; /* CANARY */') },
      fixtures: {
        'support/java/Numbers.java': `
          class Numbers {
            static int two() { return 2; }
            static String canary() { return CanaryData.WORD; }
          }`,
        'support/java/CanaryData.java': 'class CanaryData { static String WORD = "CANARY"; }',
        'CanaryTest.java': `
          public class CanaryTest { @org.junit.Test public void canary() { Numbers.canary(); } }`,
        'CalcTest.java': `
          import static org.junit.jupiter.api.Assertions.*;
          import java.util.*;
          import org.junit.jupiter.api.*;
          import org.junit.jupiter.params.ParameterizedTest;
          import org.junit.jupiter.params.provider.MethodSource;

          /** The CANARY tests are hidden. */
          class CalcTest {
            static final String LINK = "http://a", expected = "CANARY";
            List<Integer> numbers = new ArrayList<>();
            List<String> words = new ArrayList<>();

            @BeforeEach void fill() { numbers.add(1); words.add("CANARY"); }
            @Test void zero() { assertEquals(0, Calc.add(0, 0), LINK); }
            @Test void canaryWords() { assertEquals(expected, words.get(0)); }
            @Test void small() { int expected = 3; assertEquals(expected, Calc.add(numbers.get(0), Numbers.two())); }
            static List<String> rows() { return List.of("CANARY"); }
            @ParameterizedTest @MethodSource("rows") void canaryRows(String row) { Numbers.canary(); }
            @Disabled @Test void old() { fail("CANARY"); }
            @Nested class Canary { @Test void inner() { assertNotNull("CANARY"); } }
          }`,
      },
    });
    const texts = await expectHalfWithheld(course, { 'Calc.java': calc('return 0;') });
    expect(texts['fixtures/sample/CalcTest.java']).to.include('String LINK = "http://a";');
  });

  it('withholds the hidden tests of a pytest file in Python, with their fixtures', async () => {
    needs('python', 'pytest');
    const course = courseWith({
      exercise: 'languages: { python: { files: [calc.py] } }',
      cases: casesFor('test_calc.py', 'test_canary.py'),
      course: { 'solutions/sample/python/calc.py': 'def add(a, b): return a + b  # CANARY' },
      fixtures: {
        'support/python/figures.py': 'def two(): return 2\ndef canary(): return "CANARY"\n',
        'test_canary.py': 'def test_canary(): pass',
        'test_calc.py': `
          """The CANARY tests are hidden."""
          import pytest
          from calc import add
          from figures import canary, two

          ROWS = ["CANARY"]

          @pytest.fixture
          def one(): return 1

          @pytest.fixture
          def word(): return "CANARY"

          def test_zero():
              assert add(0, 0) == 0, "# no comment"  # CANARY

          @pytest.mark.parametrize("row", ROWS)
          def test_canary_rows(row, word):
              assert row == word == canary()

          class TestSmall:
              def setup_method(self):
                  self.word = "CANARY"

              def test_canary(self):
                  assert self.word

              def test_small(self, one):
                  assert add(one, two()) == 3
          `,
      },
    });
    await expectHalfWithheld(course, { 'calc.py': 'def add(a, b): return 0' });
  });

  it('withholds the hidden tests of a mocha file, in blocks and loops', async () => {
    const course = calcCourse({
      cases: casesFor('calc.test.ts', 'canary.test.ts'),
      fixtures: {
        'canary.test.ts': 'it("canary", () => {});',
        'calc.test.ts': `
          import assert from 'node:assert';
          import { add } from './Calc';
          const WORDS = ['CANARY'], ONE = 1;
          describe('add', () => {
            let word: string;
            beforeEach(() => { word = 'CANARY'; });
            it('zero', () => assert.equal(add(0, 0), 0));
            for (const each of WORDS) it(\`canary \${each}\`, () => assert.equal(each, word));
            for (const n of [2]) {
              it('small ' + n, () => assert.equal(add(ONE, n), 3));
              it('canary beside ' + n, () => {});
            }
            it.skip('old', () => 'CANARY');
            describe('Canary', () => it('inner', () => {}));
          });`,
      },
    });
    await expectHalfWithheld(course, { 'Calc.ts': 'export const add = () => 0;' });
  });

  it("withholds the grading of students' own tests, which needs the solutions", async () => {
    const course = calcCourse({
      exercise: 'languages: { typescript: { files: [Calc.ts, calc.test.ts] } }',
      cases: `
        - { name: Sum, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }
        - { name: Own tests, points: 4, studentTests: calc.test.ts, bugs: [canary] }`,
      course: {
        'solutions/sample/typescript/calc.test.ts': 'it("CANARY", () => {});',
        'solutions/sample/wrong/canary/Calc.ts': CALC.replace('+', '-'),
        'solutions/sample/wrong/canary/mistake.yaml': 'caughtBy: Sum',
      },
    });
    const pack = await studentPackOf(course);
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(pack.tried[0]).to.include({ status: 'incomplete', earned: 1, max: 5 });
  });
});

describe("a student's pack of other layouts", () => {
  it('holds the support code of a C program that its visible driver includes', async () => {
    needs('cc');
    const program = (header: string, call: string) =>
      `#include <stdio.h>\n#include "${header}"\nint main(void) { printf("%d", ${call}); }\n`;
    const pack = await studentPackOf(
      courseWith({
        exercise: 'languages: { c: { files: [add.c] } }',
        cases: `
          - { name: Shown, run: { file: driver.c }, stdout: 4 }
          - { name: Hidden, hidden: true, run: { file: canary_driver.c }, stdout: 1 }`,
        fixtures: {
          'driver.c': program('twice.h', 'twice(2)'),
          'canary_driver.c': program('canary.h', 'CANARY'),
          'support/c/canary.h': '#define CANARY 1\n',
          'support/c/twice.h': 'int twice(int x);\n',
          'support/c/twice.c': 'int add(int, int);\nint twice(int x) { return add(x, x); }\n',
        },
        course: {
          'solutions/sample/c/add.c': 'int add(int a, int b) { return a + b; } // CANARY\n',
        },
      }),
    );
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(pack.tried[0]).to.include({ earned: 1, max: 2 });
  });

  it('works when every test of a visible suite is hidden, and files are UTF-16', async () => {
    const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const pack = await studentPackOf(
      calcCourse({
        cases: '',
        fixtures: {
          'cases.yaml': utf16(
            '- { name: A, suite: { file: a.test.ts }, tests: [{ match: "*", hidden: true }] }\r\n' +
              '- { name: Café, checks: { file: b.checks.ts, describe: Café } } # CANARY\r\n',
          ),
          'a.test.ts': utf16('it("CANARY", () => {});'),
          'b.checks.ts': utf16(
            'describe("Café", () => it("a", () => {}));\r\nit("CANARY", () => {});',
          ),
        },
      }),
    );
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(pack.tried[0]).to.include({ earned: 1, max: 2 });
  });

  it('withholds support code that only a hidden row uses, in a table with no set-up', async () => {
    const course = calcCourse({
      cases: `
        - name: Table
          call: Calc.add
          rows:
            - { args: [1, 1], returns: { expr: Helper.two() } }
            - { args: [CANARY, s], returns: { expr: Helper.canary() }, hidden: true }`,
      fixtures: {
        'support/typescript/Helper.ts': `
          export function two() { return 2; }
          export function canary() { return 'CANARYs'; }`,
      },
    });
    const pack = await studentPackOf(course);
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(textsOf(pack)['fixtures/sample/support/typescript/Helper.ts']).to.include('two()');
  });

  it('is made of .in and .out files too, and says when no reference could try it', async () => {
    const pack = await studentPackOf(
      folderWith({
        'exercises/sample/exercise.yaml': 'languages: { typescript: { files: [Calc.ts] } }',
        'fixtures/sample/1.in': '',
        'fixtures/sample/1.out': '007',
      }),
    );
    expect(pack.notes.join()).to.include('not tried in typescript');
    expect(await gradeInPack(pack, { 'Calc.ts': 'console.log("007");' })).to.include({ score: 1 });
  });
});
