import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import type { Files } from '../support/files';
import { CALC, calcCourse, refusalOf } from './support';

const ROW = 'call: Calc.add, rows: [{ args: [1, 2], returns: 3 }]';
const IMPORTS = "import { expect, fixture, student } from 'katabook/checks';";

describe('packing for students stops', () => {
  const stops = (when: string, cases: string[], fixtures: Files, message: RegExp) =>
    it(`when ${when}`, async () => {
      const course = calcCourse({
        cases: cases.map((each) => `- { ${each} }\n`).join(''),
        fixtures,
      });
      expect(await refusalOf(course)).to.match(message);
    });

  stops(
    'a visible case requires a hidden one',
    [`name: A, hidden: true, ${ROW}`, `name: B, requires: A, ${ROW}`],
    {},
    /cases.yaml:2: The visible case "B" requires "A", which is hidden/,
  );
  stops(
    'an alias stands for a text of a hidden case',
    ['name: A, hidden: true, script: "", stdin: &x secret', 'name: B, script: "", stdin: *x'],
    {},
    /cases.yaml:2: \*x stands for something in a hidden case or row/,
  );
  stops(
    'an alias stands for a value of a hidden row',
    [
      'name: A, call: Calc.add, rows: [{ args: &x [1, 2], returns: 3, hidden: true }, { args: *x, returns: 3 }]',
    ],
    {},
    /\*x stands for something in a hidden/,
  );
  stops(
    "a visible case reads a hidden case's answers",
    [
      'name: A, hidden: true, script: "", stdout: { file: a.out }',
      'name: B, script: "", stdin: { file: ./a.out }',
    ],
    { 'a.out': '' },
    /a.out is the "stdout" of the hidden case "A"/,
  );
  stops(
    'a visible case names a solution',
    ['name: A, script: "", stdin: { file: ../../solutions/sample/typescript/Calc.ts }'],
    {},
    /This needs solutions\/sample\/typescript\/Calc.ts, which students must not have/,
  );
  stops(
    'a visible case names a copy of the reference',
    ['name: A, script: "", stdin: { file: copy.txt }'],
    { 'copy.txt': `${CALC}\r\n` },
    /copy.txt: This is the same as solutions\/sample\/typescript\/Calc.ts/,
  );
  stops(
    'a visible check imports the reference',
    ['name: A, checks: { file: a.checks.ts }'],
    {
      'a.checks.ts':
        "import { add } from '../../solutions/sample/typescript/Calc'; it('a', () => void add(1, 1));",
    },
    /The visible tests of fixtures\/sample\/a.checks.ts need solutions\/sample\/typescript\/Calc.ts/,
  );
  stops(
    'a visible check imports a hidden one',
    [
      'name: A, checks: { file: a.checks.ts, describe: A }',
      'name: B, hidden: true, checks: { file: b.checks.ts }',
    ],
    {
      'a.checks.ts':
        "import { N } from './b.checks'; describe('A', () => it('a', () => void [N].pop()));",
      'b.checks.ts': "export const N = 1; it('b', () => {});",
    },
    /need fixtures\/sample\/b.checks.ts/,
  );
  stops(
    'a hidden test cannot be traced, in a checks file that imports a withheld one',
    [
      'name: A, checks: { file: a.checks.ts, describe: A }',
      'name: B, hidden: true, checks: { file: a.checks.ts, describe: B }',
      'name: C, hidden: true, checks: { file: c.checks.ts }',
    ],
    {
      'a.checks.ts': `import { N } from './c.checks';
        describe('A', () => it('a', () => {}));
        describe('D', () => it('d', () => void [N].pop()));
        [describe][0]('B', () => [it][0]('b', () => {}));`,
      'c.checks.ts': "export const N = 1; it('c', () => {});",
    },
    /a.checks.ts: Katabook cannot tell which code makes the hidden "B b"/,
  );
  stops(
    "a visible check reads a hidden case's file",
    [
      'name: A, checks: { file: a.checks.ts }',
      'name: B, hidden: true, script: "", stdin: { file: b.in }',
    ],
    { 'a.checks.ts': `${IMPORTS} it('a', () => void fixture('b.in'));`, 'b.in': '' },
    /A visible check reads b.in, which belongs to the hidden case "B"/,
  );
  stops(
    'a visible case runs the whole of a file that has a hidden block',
    [
      'name: A, checks: { file: a.checks.ts }',
      'name: B, hidden: true, checks: { file: a.checks.ts, describe: B }',
    ],
    { 'a.checks.ts': "it('a', () => {}); describe('B', () => it('b', () => {}));" },
    /runs tests of fixtures\/sample\/a.checks.ts that belong to the hidden case "B"/,
  );
  stops(
    'one loop makes a visible block and a hidden one',
    [
      'name: A, checks: { file: a.checks.ts, describe: A }',
      'name: B, hidden: true, checks: { file: a.checks.ts, describe: B }',
    ],
    { 'a.checks.ts': "for (const title of ['A', 'B']) describe(title, () => it('x', () => {}));" },
    /^fixtures\/sample\/a.checks.ts: The same code makes visible tests and the hidden "B x"/,
  );
  stops(
    'one loop of a suite makes a visible test and a hidden one',
    ['name: A, suite: { file: a.test.ts }, tests: [{ match: "row 2", hidden: true }]'],
    { 'a.test.ts': 'for (const n of [1, 2]) it(`row ${n}`, () => {});' },
    /a.test.ts:1: The same code makes visible tests and the hidden "row 2"/,
  );
  stops(
    'a hidden case runs the same suite',
    ['name: A, suite: { file: a.test.ts }', 'name: B, hidden: true, suite: { file: a.test.ts }'],
    { 'a.test.ts': 'it("a", () => {});' },
    /The hidden case "B" runs the tests of fixtures\/sample\/a.test.ts too/,
  );
  stops(
    'the reference fails without a file that nothing names',
    ['name: A, script: \'student["Hel".concat("per")].go()\''],
    { 'support/typescript/Helper.ts': 'export function go() {}' },
    /With the typescript reference: "A" fails[^]*left out: support\/typescript\/Helper.ts/,
  );
  stops(
    'the reference fails in the course itself',
    [`name: A, ${ROW.replace('3', '4')}`],
    {},
    /The reference loses points in "A", so nothing was packed/,
  );

  it('when the starter is the reference, or a link to it', async () => {
    const starter = 'exercises/sample/starter/typescript';
    const cases = `- { name: A, ${ROW} }`;
    const copied = calcCourse({ cases, course: { [`${starter}/Calc.ts`]: CALC } });
    expect(await refusalOf(copied)).to.include(
      `${starter}/Calc.ts: This is the same as solutions/`,
    );

    const linked = calcCourse({ cases, course: { [`${starter}/Calc.ts`]: '' } });
    symlinkSync(
      join(linked, 'solutions/sample/typescript'),
      join(linked, starter, 'old'),
      'junction',
    );
    expect(await refusalOf(linked)).to.include('This needs solutions/sample/typescript/Calc.ts');
  });

  it('with status 2 and no file, also for wrong usage', async () => {
    const cwd = calcCourse({
      cases: `- { name: A, hidden: true, ${ROW} }\n- { name: B, requires: A, ${ROW} }`,
    });
    const wrongs: [string, string][] = [
      ['--for student --out a.zip', 'which is hidden'],
      ['--for student --out fixtures/sample/cases.yaml', 'ends in .zip'],
      ['--for gradescope --out a.zip --workflow', '--workflow goes with --for student'],
      ['--for teacher --out a.zip', 'Give one of "student", "gradescope"'],
    ];
    for (const [args, message] of wrongs) {
      const { status, stderr } = await katabook(['pack', 'sample', ...args.split(' ')], { cwd });
      expect([status, existsSync(join(cwd, 'a.zip'))]).to.deep.equal([2, false]);
      expect(stderr).to.include(message);
    }
  });
});
