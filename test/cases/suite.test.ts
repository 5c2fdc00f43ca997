import { expect } from 'chai';
import type { SuiteSpec } from '../../graders/cases/suite/spec';
import { languageById } from '../../graders/languages';
import { readExercise } from '../../graders/course/exercise';
import type { CachedOutcomes } from '../../graders/engine/cache';
import type { OutcomeStore } from '../../graders/engine/cache';
import { conceal } from '../../graders/model/conceal';
import { CourseError } from '../../graders/model/errors';
import type { Exercise } from '../../graders/model/exercise';
import { hashOf } from '../../graders/system/hash';
import type { Files } from '../support/files';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needsFramework } from '../support/needs';
import { fourTests, type Pile, PILES, QUICK, withBug } from './pile';

function exerciseOf(pile: Pile, cases: string, fixtures: Files = {}, hasReference = true) {
  const course = courseWith({
    exercise: `languages: { ${pile.id}: { files: [${pile.file}] } }\nlimits: { seconds: 1 }`,
    cases,
    fixtures: { [pile.testFile]: fourTests(pile), ...fixtures },
    course: hasReference ? { [`solutions/sample/${pile.id}/${pile.file}`]: pile.source } : {},
  });
  return readExercise(course, 'sample');
}

const suiteOf = ({ testFile }: Pile, more = '', points = 10) =>
  `- { name: Pile, points: ${points}, suite: { file: ${testFile} }, ${more} }\n`;
const RULES = 'tests: [{ match: "*newest", points: 7 }, { match: "*refuses*", hidden: true }]';

describe('a suite', () => {
  for (const pile of PILES) {
    describe(`in ${pile.title}`, () => {
      needsFramework(pile.id);
      let exercise: Exercise;
      before(async () => (exercise = await exerciseOf(pile, suiteOf(pile, RULES))));
      const grade = (source: string) =>
        sharedGrader().grade(exercise, submissionOf({ [pile.file]: source }));

      it('makes a part of each test that is switched on, with fresh state', async () => {
        const result = await grade(pile.source);
        expect(statuses(result)).to.deep.equal(['passed', 'passed', 'passed', 'passed']);
        expect(result).to.include({ score: 10, max: 10 });
      });

      it('takes the points of the test that fails, and quotes its line', async () => {
        const result = await grade(withBug(pile, 'oldest'));
        expect(result.score).to.equal(3);
        const part = result.cases[0]!.parts[1]!;
        expect(part).to.include({ status: 'failed', expected: '42', actual: '41' });
        expect(part.call).to.include('p.pop()').and.include(pile.testFile);
      });

      it('fails only the tests that use a misspelled method, even one that expects a throw', async () => {
        const found = statuses(await grade(withBug(pile, 'misspelled')));
        expect(found.map((status) => status === 'passed')).to.deep.equal([
          true,
          false,
          false,
          true,
        ]);
      });

      it('gives each test its own limits, and hides the one that is hidden', async () => {
        const result = await grade(withBug(pile, 'endless'));
        expect(statuses(result)).to.deep.equal(['passed', 'passed', 'timeout', 'passed']);
        expect(result.score).to.equal(9);
        expect(JSON.stringify(conceal(result))).not.to.match(/refuses/i);
      });
    });
  }

  const pile = QUICK;
  const { test, tests, testFile, file } = pile;
  const grade = (exercise: Exercise, files: Files, store?: OutcomeStore) =>
    sharedGrader().grade(exercise, submissionOf(files), { store });
  const refusal = async (cases: string, fixtures?: Files) => {
    const error = await exerciseOf(pile, cases, fixtures)
      .then((exercise) => grade(exercise, { [file]: pile.source }))
      .catch((thrown) => thrown);
    expect(error).to.be.instanceOf(CourseError);
    return error.message as string;
  };

  it('does not take an exit with code 0 for a pass', async () => {
    const result = await grade(await exerciseOf(pile, suiteOf(pile)), {
      [file]: withBug(pile, 'exits'),
    });
    expect(statuses(result)).to.deep.equal(['passed', 'passed', 'exited', 'passed']);
  });

  it("takes its tests from the reference, whatever a student's code or files would yield", async () => {
    const made = tests('for (let n = Pile.made; n < 3; n++) it(`number ${n}`, () => {});');
    const exercise = await exerciseOf(pile, suiteOf(pile, '', 3), { [testFile]: made });
    const result = await grade(exercise, {
      [file]: pile.source.replace('made = 0', 'made = 2'),
      [testFile]: tests(test.vacuous),
    });
    expect(result.cases[0]!.parts.map(({ name }) => name)).to.deep.equal([
      'number 0',
      'number 1',
      'number 2',
    ]);
    expect(result).to.include({ score: 1, max: 3 });
  });

  it('keeps a hidden suite out of every build and process that runs a visible part', async () => {
    const secret = `${tests(test.startsEmpty)}\n(globalThis as any).seen = 'canary';`;
    const exercise = await exerciseOf(
      pile,
      `- { name: Secret, hidden: true, suite: { file: Secret.test.ts } }\n${suiteOf(pile, 'requires: Secret')}` +
        '- { name: Row, requires: Secret, call: new Pile().size, rows: [{ returns: 0 }] }',
      { 'Secret.test.ts': secret },
    );
    const toolchain = await sharedGrader().toolchain(languageById(pile.id));
    const { build } = toolchain;
    const built: string[][] = [];
    toolchain.build = (sources, setup) => {
      built.push(sources.map(({ path }) => path));
      return build.call(toolchain, sources, setup);
    };
    const nosy = pile.source.replace(
      'return this.items.length',
      'return (globalThis as any).seen ?? 0',
    );
    const result = await grade(exercise, { [file]: pile.source }).finally(
      () => (toolchain.build = build),
    );
    expect(result.score).to.equal(12);
    expect([...new Set(built.map(String))]).to.have.members([
      file,
      `${file},Secret.test.ts`,
      `${file},${testFile}`,
    ]);

    const open = { ...exercise, cases: exercise.cases.map((one) => ({ ...one, requires: [] })) };
    const seen = await sharedGrader().grade(open, submissionOf({ [file]: nosy }), {
      first: ['Secret'],
    });
    expect(seen.cases[0]!.parts[0]!.actual).to.include('canary');
    expect(seen.score).to.equal(11);
  });

  it('takes several files, of which some only help, however they were saved', async () => {
    const exercise = await exerciseOf(
      pile,
      '- { name: Pile, suite: { file: [t/One.test.ts, t/Two.test.ts, t/zero.ts] } }',
      {
        't/One.test.ts': Buffer.from(
          `\ufeff${tests(test.startsEmpty)}`.replaceAll('\n', '\r\n'),
          'utf16le',
        ),
        't/Two.test.ts': tests(
          "import { zero } from './zero';",
          test.startsEmpty.replace('0)', 'zero)'),
        ),
        't/zero.ts': 'export const zero = 0;',
      },
    );
    const { cases } = await grade(exercise, { [file]: pile.source });
    expect(cases[0]!.parts).to.deep.equal([
      { name: 'One.test.starts empty', status: 'passed' },
      { name: 'Two.test.starts empty', status: 'passed' },
    ]);
  });

  it("may have the name of the student's file", async () => {
    const exercise = await exerciseOf(pile, `- { name: Pile, suite: { file: test/${file} } }`, {
      [`test/${file}`]: tests(test.popsNewest).replace('./Pile', '../src/Pile'),
    });
    expect(statuses(await grade(exercise, { [file]: pile.source }))).to.deep.equal(['passed']);
    expect(statuses(await grade(exercise, { [file]: withBug(pile, 'oldest') }))).to.deep.equal([
      'failed',
    ]);
  });

  it('leaves work ungraded, rather than replace a helper that it uses', async () => {
    const cases = `- { name: Pile, suite: { file: [${testFile}, util.ts] } }`;
    const exercise = await exerciseOf(pile, cases, { 'util.ts': 'export const theirs = 1;' });
    const result = await grade(exercise, {
      [file]: `import { zero } from './util';\n${pile.source.replace('made = 0', 'made = zero')}`,
      'util.ts': 'export const zero = 0;',
    });
    expect(result.status).to.equal('ungraded');
    expect(result.reason).to.include('its own util.ts');
  });

  it('runs nothing again when points change, and runs again when hiding or the list does', async () => {
    const stored = new Map<string, CachedOutcomes>();
    const store: OutcomeStore = {
      withEntry(facts, work) {
        if (!stored.has(hashOf(facts))) stored.set(hashOf(facts), { cases: {} });
        return work(stored.get(hashOf(facts))!);
      },
    };
    const runs = () => [...stored.values()].flatMap(({ cases }) => Object.keys(cases)).length;
    const work = { [file]: withBug(pile, 'oldest') };
    const fixtures = { [testFile]: `${fourTests(pile)}\nif (Pile.made) it('more', () => {});` };

    expect(
      (await grade(await exerciseOf(pile, suiteOf(pile, RULES), fixtures), work, store)).score,
    ).to.equal(3);
    const repriced = await exerciseOf(pile, suiteOf(pile, RULES.replace('7', '4')), fixtures);
    expect([(await grade(repriced, work, store)).score, runs()]).to.deep.equal([6, 1]);
    const plain = await exerciseOf(pile, suiteOf(pile), fixtures);
    const again = await grade(plain, work, store);
    expect([again.score, runs()]).to.deep.equal([7.5, 2]);
    expect(JSON.stringify(again.cases[0]!.parts)).not.to.match(/hidden|share/);

    const changed = structuredClone(plain);
    const bytes = Buffer.from(pile.source.replace('made = 0', 'made = 1'));
    (changed.cases[0]!.spec as SuiteSpec).references[pile.id] = [{ path: file, bytes }];
    expect((await grade(changed, work, store)).cases[0]!.parts).to.have.length(5);
    expect(runs()).to.equal(3);
  });

  it('leaves work ungraded where there is no reference to list the tests', async () => {
    const result = await grade(await exerciseOf(pile, suiteOf(pile), {}, false), {
      [file]: pile.source,
    });
    expect(result).to.include({ status: 'ungraded', score: null, max: 10 });
    expect(result.reason).to.include('solutions/sample/typescript/');
  });

  it('takes the list that a pack carries, and is incomplete while a part is withheld', async () => {
    const [planned] = await sharedGrader().planFor(
      await exerciseOf(pile, suiteOf(pile, RULES)),
      pile.id,
    );
    const listed = planned!.parts.map(({ name, test, hidden, share }) =>
      hidden ? { withheld: true } : { name, ...test, share },
    );
    const packed = await exerciseOf(
      pile,
      suiteOf(pile, `listed: ${JSON.stringify(listed)}`),
      {},
      false,
    );
    const result = await grade(packed, { [file]: withBug(pile, 'oldest') });
    expect(statuses(result)).to.deep.equal(['passed', 'failed', 'withheld', 'passed']);
    expect(result).to.include({ status: 'incomplete', earned: 2, score: null, max: 10 });
  });

  it('refuses a file that has no tests, or does not work with the reference', async () => {
    expect(await refusal(suiteOf(pile), { [testFile]: tests(test.disabled) })).to.match(
      /Pile.test.ts: No test/,
    );
    expect(await refusal(suiteOf(pile), { [testFile]: tests('it(;') })).to.match(
      /Pile.test.ts:3: .*compile/,
    );
    expect(
      await refusal(suiteOf(pile), { [testFile]: tests('throw new Error("boom");') }),
    ).to.match(/Pile.test.ts:3: .*boom/);
  });

  it('refuses patterns that cannot mean what they say', async () => {
    expect(await refusal(suiteOf(pile, 'tests: [{ match: newest, hidden: true }]'))).to.match(
      /cases.yaml:1: No TypeScript test matches newest.*"pops newest"/,
    );
    expect(await refusal(suiteOf(pile, 'tests: [{ match: "*", points: 11 }]'))).to.include(
      '"points: 11"',
    );
    expect(await refusal(suiteOf(pile, 'tests: [{ match: "*" }]'))).to.include('says nothing');
    expect(await refusal('- { name: Pile, suite: { file: PileTest.java } }')).to.include(
      'is not TypeScript',
    );
  });
});
