import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { openGrader, readExercise, UsageError } from '../../graders';
import { PACK_MARK } from '../../graders/authoring/own-work';
import { unzip } from '../pack/layout';
import { scope } from '../sandbox/support';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

const RIGHT = { 'Calc.ts': 'export const add = (a: number, b: number) => a + b;' };
const NOTEBOOK = { 'sample.kata.md': '```check\n```\n' };

describe('where there is no sandbox', () => {
  needs('linux');
  const own = scope();
  let course: string;
  const run = (...args: string[]) => katabook(args, { cwd: course });

  beforeEach(() => {
    own.setEnv('PATH', '/nonexistent');
    own.setEnv('KATABOOK_LANDLOCK_ABI', '0');
    course = courseWith({
      exercise: 'languages: { typescript: { files: [Calc.ts] } }',
      cases: '- { name: Sums, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }',
      course: { 'solutions/sample/typescript/Calc.ts': RIGHT['Calc.ts'] },
    });
    writeFiles(join(course, 'class/bo'), { ...RIGHT, ...NOTEBOOK });
  });

  async function expectRefused(args: string[], cwd = course) {
    const { status, stdout, stderr } = await katabook(args, { cwd });
    expect([status, stdout], `${args}: ${stderr}`).to.eql([2, '']);
    expect(stderr).to.include('There is no sandbox').and.include('give --no-sandbox');
  }

  async function expectRun(work: string, cwd = course) {
    const { stderr, json } = await katabook(['check', 'sample', work, '--json'], { cwd });
    expect(stderr).to.equal('');
    expect(json()).to.include({ sandbox: 'none', score: 1 });
  }

  it("every command refuses somebody else's work", async () => {
    for (const name of ['check', 'run', 'coverage', 'trace', 'hand-in'])
      await expectRefused([name, 'sample', 'class/bo']);
    await expectRefused(['check', 'sample', 'class/bo', '--watch']);
    await expectRefused(['check', 'sample'], join(course, 'class/bo'));
    await expectRefused(['notebook', 'class/bo/sample.kata.md']);
    await expectRefused(['grade', 'sample', 'class', '--out', 'results']);
    expect((await run('check', 'sample', 'class/bo', '--no-sandbox')).status).to.equal(0);
  });

  it('the API refuses it too, unless the sandbox is turned off', async () => {
    const [exercise, work] = [await readExercise(course, 'sample'), join(course, 'class/bo')];
    const [grader, unsafe] = [openGrader(course), openGrader(course, { sandbox: false })];
    own.later(() => Promise.all([grader.close(), unsafe.close()]));
    const out = join(course, 'a.zip');
    const attempts = [
      () => grader.grade(exercise, work),
      () => grader.handIn(exercise, work, { out }),
      () => grader.trace(exercise, work),
    ];
    for (const attempt of attempts) {
      const error = await attempt().catch((reason) => reason);
      expect(error).to.be.instanceOf(UsageError);
      expect(error.message).to.include('There is no sandbox');
    }
    const kernel = grader.openKernel(exercise, work);
    own.later(() => kernel.close());
    const outcome = await kernel.run({ fence: 'ts', text: 'console.log(1)' });
    expect(JSON.stringify(outcome)).to.include('There is no sandbox');
    expect(outcome.ungraded).to.equal(true);

    expect((await unsafe.grade(exercise, work)).score).to.equal(1);
    expect((await grader.grade(exercise, await grader.findReference(exercise))).score).to.equal(1);
  });

  it('a reference just runs', async () => {
    await expectRun('solutions/sample/typescript');
    expect(await run('verify')).to.include({ status: 0, stderr: '' });
  });

  it('a folder that start made just runs, but not one inside it or in its place', async () => {
    const mine = join(course, 'mine');
    await run('start', 'sample', 'mine');
    writeFiles(mine, RIGHT);
    await expectRun('mine');

    cpSync(mine, join(course, 'copy'), { recursive: true });
    await expectRefused(['check', 'sample', 'copy']);
    writeFiles(join(mine, 'bo'), RIGHT);
    await expectRefused(['check', 'sample', 'mine/bo']);
    rmSync(mine, { recursive: true });
    writeFiles(mine, RIGHT);
    await expectRefused(['check', 'sample', 'mine']);
    await run('start', 'sample', 'mine');
    await expectRun('mine');
  });

  it('work in a pack just runs, but not once the pack is handed in', async () => {
    await run('pack', 'sample', '--for', 'student', '--out', 'a.zip');
    const pack = folderWith();
    unzip(join(course, 'a.zip'), pack);
    writeFiles(join(pack, 'work'), RIGHT);
    await expectRun('work', pack);

    await expectRefused(['check', 'sample', join(pack, 'work')]);
    const handedIn = join(course, 'class/cy');
    cpSync(pack, handedIn, { recursive: true });
    await expectRefused(['check', 'sample', 'class/cy/work']);
    await expectRefused(['check', 'sample', 'work'], handedIn);
  });

  it("no mark, link or course in a hand-in makes it one's own", async () => {
    const bo = join(course, 'class/bo');
    writeFiles(bo, { [PACK_MARK]: '' });
    await expectRefused(['check', 'sample', 'class/bo']);
    symlinkSync(bo, join(course, 'solutions/bo'));
    await expectRefused(['check', 'sample', 'solutions/bo/.']);

    const di = join(course, 'class/di');
    for (const name of ['exercises', 'fixtures', 'solutions/sample'])
      cpSync(join(course, name), join(di, name), { recursive: true });
    await expectRefused(['check', 'sample', 'solutions/sample/typescript'], di);
  });
});
