import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packForStudents } from '../../graders/authoring/pack';
import { writeTree } from '../../graders/authoring/pack/files';
import { readExercise } from '../../graders/course/exercise';
import { emptyCourse, imported, refusal } from '../import/support';
import { canariesIn } from '../pack/support';
import { katabook } from '../support/cli';
import { type Files, folderWith, REPOSITORY } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { NBGRADER, NBGRADER_TESTS, NBGRADER_WORK } from './assignments';
import { OTTER_LOOPING, OTTER_TESTS, OTTER_WORK, otterMaster, type Work } from './assignments';
import { code, edited, notebook, raw, scoresOf } from './support';

/** With little time, so that loops end soon. */
async function assignment(files: Files, tests: string[]) {
  const made = await imported(files);
  const { id, languages, cases } = made.exercise;
  for (const { limits } of cases) limits.seconds = 1;
  const [name] = languages.python!.files as [string];
  const starter = readFileSync(join(made.cwd, 'exercises', id, 'starter/python', name));
  const workOf = (change: Work['change']) => ({ [name]: edited(starter, change) });
  return {
    ...made,
    workOf,
    async scores(change: Work['change']) {
      const scores = scoresOf(await made.grade(workOf(change)));
      return tests.map((test) => scores[test]);
    },
    /** The result in a student's pack, which must hold no secret. */
    async inPack(change: Work['change']) {
      const pack = await packForStudents(
        sharedGrader(),
        made.cwd,
        await readExercise(made.cwd, id),
      );
      expect(canariesIn(pack)).to.eql([]);
      const folder = folderWith();
      writeTree(folder, pack.files);
      return sharedGrader().grade(await readExercise(folder, id), submissionOf(workOf(change)));
    },
  };
}

describe('import of an nbgrader assignment', () => {
  needs('python');
  let made: Awaited<ReturnType<typeof assignment>>;
  before(async () => {
    const files = {
      'source/ps1/hail.ipynb': NBGRADER,
      'source/ps1/data/a.csv': '1',
      'submitted/x/ps1/hail.ipynb': NBGRADER,
    };
    made = await assignment(files, NBGRADER_TESTS);
  });

  it('has its points, its cells to mark by hand, and its data', () => {
    const { id, cases, languages } = made.exercise;
    expect(id).to.equal('ps1');
    expect(cases.map(({ kind, points }) => `${kind} ${points}`).join()).to.equal(
      'jupyter 3,jupyter 1.5,jupyter 2,jupyter 1,manual 2,manual 1',
    );
    expect(languages.python!.data!.supplied.map(({ path }) => path)).to.eql(['data/a.csv']);
  });

  for (const [name, { change, scores }] of Object.entries(NBGRADER_WORK))
    it(`scores the work "${name}" as nbgrader does`, async () => {
      expect(await made.scores(change)).to.eql(scores);
    });

  it('puts back test cells that were deleted, made text, or stripped of their ids', async () => {
    const { change, scores } = NBGRADER_WORK.right!;
    const isTest = (cell) => cell.metadata.nbgrader?.locked;
    for (const spoil of [
      (cell) => (isTest(cell) ? [] : cell),
      (cell) => (isTest(cell) ? { ...cell, cell_type: 'markdown' } : cell),
      (cell) => ({ ...cell, metadata: {} }),
    ])
      expect(await made.scores((cells) => change(cells).flatMap(spoil))).to.eql(scores);
  });

  it("gives a pack that runs the visible tests, and explains a failure by the test's line", async () => {
    const result = await made.inPack((cells) =>
      cells.map((cell) => ({
        ...cell,
        source: cell.source.replace(/(def steps.*)[^]*/, '$1 return 0'),
      })),
    );
    expect(result.max).to.equal(10.5);
    const [visible, hidden] = result.cases[0]!.parts;
    expect(visible).to.include({ call: 'assert steps(6) == 8', expected: '8', actual: '0' });
    expect(hidden!.status).to.equal('withheld');
  });

  it("keeps a released notebook's stubs, and takes the answers out of a student's copy", async () => {
    const marks = { grade_id: 'f', solution: true, checksum: 'f375c76a74b1ce04a58ca32e40547f77' };
    const starterOf = async (source: string) => {
      const test = code('assert f()', { metadata: { nbgrader: { grade_id: 't', grade: true } } });
      const made = await imported({
        'a.ipynb': notebook(code(source, { metadata: { nbgrader: marks } }), test),
      });
      expect(made.differences).to.include('the version that students get');
      return made.exercise.languages.python!.starter[0]!.text;
    };
    expect(await starterOf('def f(): pass')).to.include('def f(): pass');
    expect(await starterOf('def f(): return 1  # YOUR CODE HERE')).not.to.include('return 1');
  });

  it('takes packages from the imports, and refuses a solution that never ends', async () => {
    needs('pip');
    const withCell = (source: string) => ({
      'a.ipynb': edited(NBGRADER, (cells) => [code(source), ...cells]),
    });
    const { differences } = await imported(
      withCell('import os, tqdm as bar\nfrom nose.tools import eq_'),
    );
    expect(differences).to.include('the standard library and tqdm, pynose.');
    expect(await refusal(withCell('### BEGIN SOLUTION'))).to.include('with no end, in cell 1');
  });

  it('makes the example, as the manual shows it', async () => {
    const cwd = emptyCourse();
    const example = join(REPOSITORY, 'examples/jupyter');
    await katabook(['import', join(example, 'survey')], { cwd });
    const verified = await katabook(['verify', 'survey'], { cwd });
    expect(verified.status, verified.stdout).to.equal(0);
    const run = await katabook(
      ['check', 'survey', join(example, 'submissions/student-a'), '--json'],
      { cwd },
    );
    expect(scoresOf(run.json())).to.eql({ test_mean: 3, test_commonest: 0, bias: 0 });
    expect(run.json().cases[1].parts[0].trace[0]).to.include({ cell: 7, line: 2 });
  });
});

for (const isOkFormat of [true, false])
  describe(`import of an Otter master notebook with ${isOkFormat ? 'doctests' : 'functions'}`, () => {
    needs('python');
    let made: Awaited<ReturnType<typeof assignment>>;
    before(async () => {
      made = await assignment({ 'hw.ipynb': otterMaster(isOkFormat) }, OTTER_TESTS);
    });

    for (const [name, { change, scores }] of Object.entries(OTTER_WORK))
      it(`scores the work "${name}" as Otter does`, async () => {
        expect(await made.scores(change)).to.eql(scores);
      });

    if (isOkFormat)
      it('fails only the test that loops', async () => {
        expect(await made.scores(OTTER_LOOPING.change)).to.eql(OTTER_LOOPING.scores);
      });

    it('gives a pack with the visible tests alone', async () => {
      const result = await made.inPack(OTTER_WORK.untouched!.change);
      expect(result.max).to.equal(11);
      const { parts } = result.cases[0]!;
      expect(parts.map(({ status }) => status)).to.eql(['failed', 'failed', 'withheld']);
      expect(parts[1]).to.include({ expected: '0' });
      expect(parts[1]!.message).to.match(/^Mind the empty word\. /);
    });
  });

describe('import of a notebook with Otter tests beside it', () => {
  needs('python');

  it('reads both formats of test file, with their defaults', async () => {
    const work = { 'lab.ipynb': notebook('import otter', 'word = "a\\tb"', 'n = rng_seed') };
    const { grade, exercise } = await imported({
      ...work,
      'otter_config.json': '{ "seed": 42, "seed_variable": "rng_seed" }',
      'tests/q1.py': String.raw`
test = {"name": "q1", "points": [1, 2], "suites": [{"cases": [
    {"code": r"""
        >>> word
        'a\tb'
        """, "hidden": False},  # The next is hidden.
    {"code": ('>>> len(word)\n' "4")},
], "setup": "", "type": "doctest"}]}`,
      'tests/q2.py': `
from otter.test_files import test_case
OK_FORMAT = False
name = "q2"
def twice(x): return 2 * x
@test_case("seeded", 3)
def test_a(env): assert twice(env["n"]) == 84
@test_case(hidden=True)
def test_b(absent): assert absent == 1`,
    });
    const result = await grade(work);
    expect(exercise.cases.map(({ points }) => points)).to.eql([3, 3]);
    expect(scoresOf(result)).to.eql({ q1: 1, q2: 3 });
    expect(result.cases[0]!.parts.map(({ hidden }) => hidden)).to.eql([undefined, true]);
  });

  it('refuses a master whose blocks do not nest, and a notebook with no tests', async () => {
    expect(await refusal({ 'a.ipynb': notebook(raw('# BEGIN TESTS')) })).to.include(
      'out of its place, in cell 1',
    );
    expect(await refusal({ 'a.ipynb': notebook('import otter') })).to.include('has no tests');
  });
});
