import { expect } from 'chai';
import { verifyExercise } from '../../graders/authoring/verify';
import { unusedFixtures } from '../../graders/authoring/verify/fixtures';
import { looseTolerances } from '../../graders/authoring/verify/tolerances';
import { readExercise } from '../../graders/course/exercise';
import { type Files, folderWith } from '../support/files';
import { courseWith, sharedGrader } from '../support/grade';

const exercise = 'languages: { typescript: { files: [Sum.ts] } }';
const REFERENCE = 'solutions/sample/typescript/Sum.ts';
const STARTER = 'exercises/sample/starter/typescript/Sum.ts';

async function doubtsOf(cases: string, course: Files): Promise<string[]> {
  const folder = courseWith({ exercise, cases, course });
  const { findings } = await verifyExercise(
    sharedGrader(),
    folder,
    await readExercise(folder, 'sample'),
  );
  return findings.map(({ kind, message }) => `${kind}: ${message}`);
}

describe('verify, of a weak exercise', () => {
  describe('warns of points for no work', () => {
    const course = {
      [REFERENCE]: 'export const of = (n: number) => Math.max(n, 0);',
      [STARTER]: 'export const of = (n: number) => 0;',
    };
    const table = (...args: number[]) =>
      `- { name: Table, call: Sum.of, rows: [${args.map((n) => `{ args: [${n}], returns: ${Math.max(n, 0)} }`)}] }`;

    it('from a starter, once they are a large share', async () => {
      expect(await doubtsOf(table(-1, 1, 2), course)).to.deep.equal([]);
      expect((await doubtsOf(table(-1, -2, 1, 2), course)).join()).to.match(
        /^doubt: sample: the typescript starter already earns 0.5 of 1, the most from "Table"/,
      );
    });

    it('from empty files', async () => {
      const doubts = await doubtsOf(`${table(1)}\n- { name: Runs, points: 3, run: Sum }`, {
        [REFERENCE]: course[REFERENCE],
      });
      expect(doubts.join()).to.match(
        /^doubt: .* empty files already earns 3 of 4, the most from "Runs"/,
      );
    });
  });

  describe('warns of a flaky case', () => {
    const cases = (answer: unknown) =>
      `- { name: Luck, call: Sum.of, rows: [{ returns: ${answer} }] }`;

    it('that passes only with its own seed', async () => {
      const course = { [REFERENCE]: 'export const of = () => Math.floor(Math.random() * 1e9);' };
      const folder = courseWith({ exercise, cases: cases(-1), course });
      const { references } = await verifyExercise(
        sharedGrader(),
        folder,
        await readExercise(folder, 'sample'),
      );
      const doubts = await doubtsOf(cases(references[0].cases[0].parts[0].actual), course);
      expect(doubts.join()).to.match(
        /^doubt: .* fails "Luck" in \d+ of \d+ runs, in Sum.of\(\), so the case is flaky/,
      );
    });

    it('but not of one that always fails', async () => {
      const doubts = await doubtsOf(cases(1), { [REFERENCE]: 'export const of = () => 2;' });
      expect(doubts.join())
        .to.match(/^failure: /)
        .and.not.include('flaky');
    });
  });

  describe('warns of a reference near its time limit', () => {
    const cases =
      '- { name: Long, limits: { seconds: 1.5 }, call: Sum.of, rows: [{ returns: 1 }] }';

    it('when it computes for most of it', async () => {
      const computes = `export function of() {
        const used = () => process.cpuUsage().user + process.cpuUsage().system;
        for (const start = used(); used() - start < 850_000; );
        return 1;
      }`;
      expect((await doubtsOf(cases, { [REFERENCE]: computes })).join()).to.match(
        /^doubt: .* is near its time limit in "Long": it takes [\d.]+ s of CPU time, of 1.5 s/,
      );
    });

    it('but not when it only waits', async () => {
      const waits = 'export const of = () => new Promise((done) => setTimeout(done, 850, 1));';
      expect(await doubtsOf(cases, { [REFERENCE]: waits })).to.deep.equal([]);
    });
  });

  describe('warns of a tolerance that zero would pass', () => {
    const within = 'compare: { tolerance: { absolute: 0.001 } }';
    for (const [written, expected] of [
      [`call: Sum.of, rows: [{ returns: 6.67e-11 }, { returns: 5.0 }], ${within}`, 'for 6.67e-11.'],
      [`call: Sum.of, rows: [{ args: [[1]], after: [[2.5, -0.001]] }], ${within}`, 'for -0.001.'],
      [
        `call: Sum.of, rows: [{ returns: { a: 0.0002, b: 0.0003 } }], ${within}`,
        'for 0.0002 and for 1 more',
      ],
      [
        'call: Sum.of, rows: [{ returns: 250 }], compare: { tolerance: { relative: 1 } }',
        '1% is 0.01',
      ],
      [`run: Sum, stdout: "G = 6.67e-11 N", ${within}`, 'for 6.67e-11'],
      [`run: Sum, writes: { a.txt: "0.0004" }, ${within}`, 'for 0.0004'],
      [`run: Sum, dialog: [{ expect: "0.0005" }], ${within}`, 'for 0.0005'],
      [`script: "1", stdout: { anyOf: ["1.5", "0.0006"] }, ${within}`, 'for 0.0006'],
      [`call: Sum.of, rows: [{ args: [0.0001], returns: 0.0 }, { returns: 0.002 }], ${within}`],
      ['call: Sum.of, rows: [{ returns: 6.67e-11 }], compare: { tolerance: { relative: 0.01 } }'],
      ['run: Sum, stdout: "1 of 20.5", compare: { tolerance: { absolute: 2 } }'],
    ]) {
      it(`${expected ? 'in' : 'but not in'} ${written}`, async () => {
        const folder = courseWith({ exercise, cases: `- { name: Tiny, ${written} }` });
        const messages = looseTolerances(await readExercise(folder, 'sample')).map(
          ({ message }) => message,
        );
        expect(messages).to.have.length(expected ? 1 : 0);
        if (expected) expect(messages[0]).to.include(expected);
      });
    }
  });

  describe('warns of unused fixtures', () => {
    const unusedIn = async (folder: string) =>
      unusedFixtures(folder, await readExercise(folder, 'sample')).flatMap(
        ({ message }) => message.match(/(?<=fixtures\/sample\/)[^\s,]+/g) ?? [],
      );
    const cases = `
      # stdout: { file: old.out }
      - { name: Prints, run: Sum, stdout: { file: ./goldens/a.out }, inputs: { b.txt: { file: b.in } } }
      - { name: Checks, checks: { file: sum.checks.ts } }`;
    const used = {
      'goldens/a.out': '',
      'b.in': '',
      'sum.checks.ts': "import './lib/help.js';",
      'words.txt': '',
      'README.md': '',
      'support/typescript/Extra.ts': '',
    };

    it('that no case names, imports or reads', async () => {
      const unused = {
        'old.out': '',
        'a.out': '',
        'late.checks.ts': '',
        'support/java/Extra.java': '',
      };
      const fixtures = {
        ...used,
        ...unused,
        'lib/help.ts': "() => fixture('words.txt');",
        'lent.out': '',
      };
      const course = {
        'exercises/other/exercise.yaml': exercise,
        'fixtures/other/cases.yaml':
          '- { name: A, run: Sum, stdout: { file: ../sample/lent.out } }',
      };
      expect(await unusedIn(courseWith({ exercise, cases, fixtures, course }))).to.have.members(
        Object.keys(unused),
      );
    });

    it("but not of a suite's list of files", async () => {
      const folder = courseWith({
        exercise,
        cases: '- { name: Suite, suite: { file: [a.test.js, b.test.js] } }',
        fixtures: { 'a.test.js': '', 'b.test.js': '', 'c.test.js': '' },
        course: { [REFERENCE]: 'export {};' },
      });
      expect(await unusedIn(folder)).to.deep.equal(['c.test.js']);
    });

    it('but not of data whose name a check works out', async () => {
      const fixtures = { ...used, 'lib/help.ts': '(name) => fixture(`${name}.txt`);' };
      expect(await unusedIn(courseWith({ exercise, cases, fixtures }))).to.deep.equal([]);
    });

    it('beside pairs of input and output', async () => {
      const folder = folderWith({
        'exercises/sample/exercise.yaml': exercise,
        'fixtures/sample/1.in': '',
        'fixtures/sample/1.out': '',
        'fixtures/sample/2.ans': '',
      });
      expect(await unusedIn(folder)).to.deep.equal(['2.ans']);
    });
  });
});
