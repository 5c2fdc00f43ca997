import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { CachedOutcomes } from '../../graders/engine/cache';
import { Grader, type Hooks } from '../../graders/engine/grader';
import { cachedFiles, cachedFolder } from '../../graders/languages/agent-cache';
import type { Exercise } from '../../graders/model/exercise';
import { isFile } from '../../graders/system/files';
import { folderWith } from '../support/files';
import { courseWith, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const WORK = [
  { 'Calc.java': 'class Calc { static int add(int a, int b) { return a + b; } }' },
  { 'Calc.ts': 'export const add = (a: number, b: number) => a + b;' },
  { 'calc.py': 'def add(a, b):\n    return a + b\n' },
];

describe('the cache of agents', function () {
  this.timeout(300_000);
  const usual = process.env.KATABOOK_CACHE;
  let cache: string;
  let exercise: Exercise;

  before(async () => {
    const course = courseWith({
      exercise:
        'languages: { java: { files: [Calc.java] }, typescript: { files: [Calc.ts] }, python: { files: [calc.py] } }',
      cases: `
        - { name: Small, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }
        - { name: Roomy, call: Calc.add, rows: [{ args: [2, 2], returns: 4 }], limits: { memoryMB: 300 } }`,
    });
    exercise = await readExercise(course, 'sample');
  });
  beforeEach(() => void (process.env.KATABOOK_CACHE = cache = folderWith()));
  afterEach(() => {
    if (usual === undefined) delete process.env.KATABOOK_CACHE;
    else process.env.KATABOOK_CACHE = usual;
  });

  const files = () =>
    readdirSync(cache, { recursive: true, encoding: 'utf8' })
      .map((path) => join(cache, path))
      .filter(isFile);
  const deleteCache = () => rmSync(cache, { recursive: true, force: true });

  async function withGrader(work: (grader: Grader) => Promise<void>) {
    const grader = new Grader({ jobs: 1 });
    await work(grader).finally(() => grader.close());
  }

  async function expectPasses(grader: Grader, work = WORK, hooks?: Hooks) {
    for (const one of work) {
      const result = await grader.grade(exercise, submissionOf(one), hooks);
      expect(statuses(result)).to.deep.equal(['passed', 'passed']);
    }
  }

  it('makes a folder once, and again when any file of it is changed or gone', async () => {
    let made = 0;
    const ask = () =>
      cachedFiles('sample', 1, () => (made++, [{ path: 'a', bytes: Buffer.from('whole') }]));
    const path = join(ask(), 'a');
    expect([ask(), made]).to.deep.equal([join(path, '..'), 1]);
    for (const harm of [() => writeFileSync(path, 'wh0le'), () => rmSync(path), deleteCache]) {
      harm();
      expect(readFileSync(join(ask(), 'a'), 'utf8')).to.equal('whole');
    }
    expect(made).to.equal(4);
  });

  it('keeps the first of two that are made at once', async () => {
    const stamps: number[] = [];
    const ask = async () => {
      const fill = async (draft: string) => writeFileSync(join(draft, 'a'), 'whole');
      stamps.push(statSync(await cachedFolder('sample', 1, fill)).ino);
    };
    await Promise.all([ask(), ask()]);
    expect(stamps[1]).to.equal(stamps[0]);
    expect(readdirSync(join(cache, 'agents'))).to.have.length(1);
  });

  it('is mended after damage and under a running grader, in all three languages', async () => {
    needs('java', 'python');
    await withGrader(expectPasses);
    for (const path of files().filter((one) => /\.(jsa|compiled|pyc)$/.test(one)))
      writeFileSync(path, readFileSync(path).fill(0, 200));
    await withGrader(async (grader) => {
      await expectPasses(grader);
      grader.startAhead();
      for (const path of files()) rmSync(path);
      await expectPasses(grader);
    });
  });

  it('costs no marks when it is deleted in the middle of a submission', () =>
    withGrader(async (grader) => {
      let deleted = 0;
      const onPart = () => void (deleted++ === 0 && deleteCache());
      await expectPasses(grader, [WORK[1]], { onPart });
    }));

  it('leaves work ungraded, and nothing of it remembered, if that keeps happening', () =>
    withGrader(async (grader) => {
      const known: CachedOutcomes = { cases: {} };
      const store = { withEntry: (_, work) => work(known) };
      const hooks = { store, onPart: deleteCache };
      const { status, reason } = await grader.grade(exercise, submissionOf(WORK[1]), hooks);
      expect([status, known.cases]).to.deep.equal(['ungraded', {}]);
      expect(reason).to.include('Set KATABOOK_CACHE');
    }));

  it('is done without where Java could not name its folder', () => {
    needs('java');
    process.env.KATABOOK_CACHE = join(cache, `a${delimiter}b`);
    return withGrader((grader) => expectPasses(grader, [WORK[0]]));
  });
});
