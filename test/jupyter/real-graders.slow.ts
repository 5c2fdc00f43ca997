// The real nbgrader and Otter hand out the assignments and grade the work, and Katabook grades the
// same files. GRADERS_VENV may name a virtual environment that has them already.

import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { emptyCourse } from '../import/support';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import {
  NBGRADER,
  NBGRADER_TESTS,
  NBGRADER_WORK,
  OTTER_TESTS,
  OTTER_WORK,
  otterMaster,
} from './assignments';
import { edited, scoresOf } from './support';

const NBGRADER_SCORES = `
import json, sys
from nbgrader.api import Gradebook
with Gradebook("sqlite:///gradebook.db") as book:
    work = book.find_assignment("ps1").submissions
    print(json.dumps({w.student_id: {g.name: g.score for g in w.notebooks[0].grades} for w in work}))`;
const OTTER_SCORES = `
import json, sys
from otter.api import grade_submission
results = {name: grade_submission(name + "/hw.ipynb", sys.argv[1], quiet=True) for name in sys.argv[2:]}
print(json.dumps({name: {q: r.get_score(q) for q in r.results} for name, r in results.items()}))`;
const OUTPUTS = `
import nbclient, nbformat
print(nbclient.execute(nbformat.read("hw.ipynb", 4)).cells)`;

describe('scores against the real tools', function () {
  needs('linux', 'python', 'pip');
  this.timeout(30 * 60_000);
  let bin: string;
  const run = (cwd: string, program: string, ...args: string[]) =>
    execFileSync(join(bin, program), args, {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
      env: {
        ...process.env,
        PATH: bin + delimiter + process.env.PATH,
        IPYTHONDIR: join(cwd, '.ipython'),
      },
    });
  const lastJson = (printed: string) => JSON.parse(printed.trim().split('\n').at(-1)!);

  before(() => {
    const venv = process.env.GRADERS_VENV ?? folderWith();
    bin = join(venv, 'bin');
    if (process.env.GRADERS_VENV) return;
    execFileSync('python3', ['-m', 'venv', venv]);
    run(venv, 'pip', 'install', '-q', 'nbgrader==0.9.6', 'otter-grader==7.0.0', 'ipykernel');
  });

  async function graderFor(path: string, tests: string[]) {
    const cwd = emptyCourse();
    const made = await katabook(['import', path, '--id', 'sample'], { cwd });
    expect(made.status, made.stderr).to.equal(0);
    const exercise = await readExercise(cwd, 'sample');
    for (const { limits } of exercise.cases) limits.seconds = 1;
    return async (file: string) => {
      const work = submissionOf({ [exercise.languages.python!.files[0]!]: readFileSync(file) });
      const scores = scoresOf(await sharedGrader().grade(exercise, work));
      return tests.map((test) => scores[test]);
    };
  }

  it('are those of nbgrader', async () => {
    const root = folderWith({
      'source/ps1/hail.ipynb': NBGRADER,
      'nbgrader_config.py': 'c = get_config()\nc.Execute.timeout = 10',
    });
    run(root, 'nbgrader', 'generate_assignment', 'ps1');
    const released = readFileSync(join(root, 'release/ps1/hail.ipynb'));
    for (const [name, { change }] of Object.entries(NBGRADER_WORK))
      writeFiles(root, { [`submitted/${name}/ps1/hail.ipynb`]: edited(released, change) });
    run(root, 'nbgrader', 'autograde', 'ps1');
    const theirs = lastJson(run(root, 'python', '-c', NBGRADER_SCORES));

    const ours = await graderFor(root, NBGRADER_TESTS);
    for (const [name, { scores }] of Object.entries(NBGRADER_WORK)) {
      expect(
        NBGRADER_TESTS.map((test) => theirs[name][test]),
        `nbgrader on ${name}`,
      ).to.eql(scores);
      expect(await ours(join(root, 'submitted', name, 'ps1/hail.ipynb')), name).to.eql(scores);
    }
  });

  for (const isOkFormat of [true, false])
    it(`are those of Otter, with ${isOkFormat ? 'doctests' : 'functions'}`, async () => {
      const root = folderWith({ 'hw.ipynb': otterMaster(isOkFormat) });
      run(root, 'otter', 'assign', 'hw.ipynb', 'dist', '--no-pdfs', '--no-run-tests');
      const released = readFileSync(join(root, 'dist/student/hw.ipynb'));
      const work = folderWith();
      for (const [name, { change }] of Object.entries(OTTER_WORK))
        writeFiles(work, { [`${name}/hw.ipynb`]: edited(released, change) });
      const folder = join(root, 'dist/autograder');
      const zip = join(
        folder,
        readdirSync(folder).find((name) => name.endsWith('.zip'))!,
      );
      const theirs = lastJson(
        run(work, 'python', '-c', OTTER_SCORES, zip, ...Object.keys(OTTER_WORK)),
      );
      for (const [name, { scores }] of Object.entries(OTTER_WORK))
        expect(
          OTTER_TESTS.map((test) => theirs[name][test]),
          `Otter on ${name}`,
        ).to.eql(scores);

      // Students who have Otter can go on using its check in our starter.
      const cwd = emptyCourse();
      await katabook(['import', root], { cwd });
      const starter = readFileSync(join(cwd, 'exercises/words/starter/python/hw.ipynb'));
      const filled = folderWith({ 'hw.ipynb': edited(starter, OTTER_WORK.partly!.change) });
      expect(
        run(filled, 'python', '-c', OUTPUTS).match(/q\d results: All test cases passed/g),
      ).to.have.length(3);

      for (const path of [root, join(root, 'dist'), zip]) {
        const ours = await graderFor(path, OTTER_TESTS);
        for (const [name, { scores }] of Object.entries(OTTER_WORK))
          expect(await ours(join(work, name, 'hw.ipynb')), `${name}, from ${path}`).to.eql(scores);
      }
    });
});
