import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { Exercise } from '../../graders/model/exercise';
import type { Files } from '../support/files';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needsFramework } from '../support/needs';
import { fourTests, type Pile, PILES, QUICK, withBug } from './pile';

const CODE = '- { name: Code, points: 0, call: new Pile().size, rows: [{ returns: 0 }] }';

function solutionsOf(pile: Pile): Files {
  const mistakes = (['lenient', 'oldest'] as const).flatMap((bug) => [
    [`solutions/sample/wrong/${bug}/${pile.file}`, withBug(pile, bug)],
    [`solutions/sample/wrong/${bug}/mistake.yaml`, `about: It is ${bug}\ncaughtBy: Code`],
  ]);
  return {
    [`solutions/sample/${pile.id}/${pile.file}`]: pile.source,
    [`solutions/sample/${pile.id}/${pile.testFile}`]: fourTests(pile),
    ...Object.fromEntries(mistakes),
  };
}

function exerciseOf(
  pile: Pile,
  {
    more = 'coverage: { lines: 100 }',
    files = [pile.file, pile.testFile],
    course = solutionsOf(pile),
  } = {},
) {
  const exercise = `languages: { ${pile.id}: { files: [${files}] } }\nlimits: { seconds: 1 }\ncompileErrors: zero`;
  const cases = `- { name: Tests, points: 4, studentTests: ${pile.testFile}, ${more} }\n${CODE}`;
  return readExercise(courseWith({ exercise, cases, course }), 'sample');
}

describe("a student's own tests", () => {
  for (const pile of PILES) {
    describe(`in ${pile.title}`, () => {
      needsFramework(pile.id);
      const { test, tests } = pile;
      let exercise: Exercise;
      before(async () => (exercise = await exerciseOf(pile)));
      const grade = (written: string, code = pile.source) =>
        sharedGrader().grade(
          exercise,
          submissionOf({ [pile.file]: code, [pile.testFile]: written }),
        );

      it("earn everything when they are thorough, however wrong the student's own code", async () => {
        const result = await grade(fourTests(pile), withBug(pile, 'misspelled'));
        expect(statuses(result)).to.deep.equal(['passed', 'passed', 'passed', 'passed', 'passed']);
        expect(result).to.deep.include({ score: 4, compileErrors: [] });
      });

      it('count only where they pass on the reference', async () => {
        const result = await grade(tests(test.popsNewest, test.wrong));
        expect(statuses(result)).to.deep.equal(['failed', 'failed', 'passed', 'failed', 'passed']);
        const [first, lenient, , lines] = result.cases[0]!.parts;
        expect(first!.message).to.match(/wrong" fails on a correct solution/);
        expect(first).to.include({ expected: '7', actual: '0' });
        expect(first!.trace![0]!.file).to.equal(pile.testFile);
        expect(lenient!.message).to.include('It is lenient');
        expect(lines!.message).to.match(/reach \d+ of the \d+ lines/);
      });
    });
  }

  const pile = QUICK;
  const { test, tests, file, testFile } = pile;
  let usual: Exercise;
  before(async () => (usual = await exerciseOf(pile)));
  const grade = (files: Files, exercise = usual) =>
    sharedGrader().grade(exercise, submissionOf(files));
  const gradeTests = (written: string, exercise = usual) =>
    grade({ [file]: pile.source, [testFile]: written }, exercise);

  it('earn nothing by always passing, always failing or being skipped', async () => {
    for (const one of [test.vacuous, test.wrong, test.disabled, ''])
      expect((await gradeTests(tests(one))).score, one).to.equal(0);
  });

  it('catch no bug by skipping themselves on it', async () => {
    const skips =
      "it('skips', function () { try { new Pile().pop(); } catch { return; } this.skip(); });";
    expect((await gradeTests(tests(skips))).score).to.equal(0);
  });

  it('cost only their own case when they are absent or broken', async () => {
    const absent = await grade({ [file]: pile.source });
    expect(statuses(absent)).to.deep.equal(['not-found', 'failed', 'failed', 'failed', 'passed']);
    const broken = await gradeTests(tests('it(;'));
    expect(statuses(broken)).to.deep.equal([
      'not-compiled',
      'failed',
      'failed',
      'failed',
      'passed',
    ]);
    expect(broken.cases[0]!.parts[0]!.trace).to.deep.equal([{ file: testFile, line: 3 }]);
    expect(broken).not.to.have.property('compilePenalty');
  });

  it('lose one part for a test that never ends', async () => {
    const result = await gradeTests(`${fourTests(pile)}\nit('spins', () => { for (;;); });`);
    expect(statuses(result)).to.deep.equal(['timeout', 'passed', 'passed', 'passed', 'passed']);
  });

  it('cannot quote the reference in a name, a message or a value', async () => {
    for (const quoting of [
      'it(String(Pile), () => assert.fail());',
      "it('a', () => assert.fail(String(Pile)));",
      "it('a', () => assert.equal(String(Pile), ''));",
      "it('a', () => { throw new Error(String(Pile)); });",
      "it('a', () => { console.log(String(Pile)); console.error(String(Pile)); assert.fail(); });",
      "it('a', () => { console.log(String(Pile)); process.exit(1); });",
      'throw new Error(String(Pile));',
      'it(String(Pile).match(/\\w+(?= = \\[)/)![0], () => assert.fail());',
      "it('a', () => assert.equal(String(Pile).match(/\\w+ = \\[/)![0], 'b'));",
      "it('a', () => { throw new Error(String(Pile).match(/\\w+ = \\[/)![0]); });",
      "it('a', () => { throw new (eval(`(class ${Object.keys(new Pile())[0]} {})`))(); });",
    ])
      expect(JSON.stringify(await gradeTests(tests(quoting))), quoting).not.to.match(/items|made/);
  });

  it('may use a helper, and be handed in as JavaScript', async () => {
    const result = await grade({
      [file]: pile.source,
      'Pile.test.js': `import { answer } from './answers';\n${fourTests(pile).replace(', 42)', ', answer)')}`,
      'answers.js': 'export const answer = 42;',
    });
    expect(result.score).to.equal(4);
  });

  it('may be all that is handed in, for code that is supplied', async () => {
    const course = {
      ...solutionsOf(pile),
      [`exercises/sample/starter/${pile.id}/${file}`]: pile.source,
    };
    delete course[`solutions/sample/${pile.id}/${file}`];
    const exercise = await exerciseOf(pile, { files: [testFile], course });
    expect((await grade({ [testFile]: fourTests(pile) }, exercise)).score).to.equal(4);
    expect((await grade({ [testFile]: tests(test.popsNewest) }, exercise)).score).to.equal(2);
  });

  it('are tried only on the bugs that the case names', async () => {
    const result = await gradeTests(
      tests(test.popsNewest),
      await exerciseOf(pile, { more: 'bugs: [oldest]' }),
    );
    expect(result.cases[0]!.parts.map(({ name }) => name)).to.deep.equal([
      'Pass on a correct solution',
      'Catch oldest',
    ]);
    expect(result.score).to.equal(4);
  });

  it('are withheld in a course that has no solutions', async () => {
    const result = await gradeTests(fourTests(pile), await exerciseOf(pile, { course: {} }));
    expect(statuses(result)).to.deep.equal(['withheld', 'passed']);
    expect(result).to.include({ status: 'incomplete', max: 4 });
  });

  it('are refused where the case cannot work', async () => {
    const refusal = (options: Parameters<typeof exerciseOf>[1]) =>
      exerciseOf(pile, options)
        .then((exercise) => gradeTests('', exercise))
        .then(() => 'accepted', String);
    expect(await refusal({ more: 'bugs: [odlest]' })).to.include('Did you mean "oldest"?');
    expect(await refusal({ more: 'bugs: []' })).to.include('nothing to measure');
    const straight = {
      ...solutionsOf(pile),
      [`solutions/sample/${pile.id}/${file}`]: 'export class Pile {}',
    };
    expect(await refusal({ more: 'coverage: { branches: 50 }', course: straight })).to.include(
      'has no branches',
    );
    expect(await refusal({ files: [file] })).to.include('Add it to "files"');
  });
});
