import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { gatherWholeExercise } from '../../graders/authoring/pack/gradescope';
import { gradeInPack, studentPackOf, textsOf } from '../pack/support';
import { freePort, startRedis, startWorker, stopAll } from '../queue/support';
import { katabook } from '../support/cli';
import { type Files, folderWith } from '../support/files';
import { courseWith, grade, statuses } from '../support/grade';
import { needs, needsPackages } from '../support/needs';

const LOCK = 'exercises/sample/packages.lock.json';
const DIGITS = `import isNumber from 'is-number';\nexport const is = (value) => isNumber(value);`;
const courseOf = (packages: string, course: Files = {}) =>
  courseWith({
    exercise: `languages:\n  typescript:\n    files: [Digits.ts]\n    packages: ${packages}`,
    cases: "- { name: Is, call: Digits.is, rows: [{ args: ['1'], returns: true }] }",
    course: {
      'solutions/sample/typescript/Digits.ts': DIGITS,
      'class/al/Digits.ts': DIGITS,
      ...course,
    },
  });
const problemOf = (language: string, file: string, packages: string, course: Files = {}) => {
  const exercise = `languages:\n  ${language}:\n    files: [${file}]\n    packages: ${packages}`;
  const cases = '- { name: A, call: A.b, rows: [{ args: [], returns: 1 }] }';
  return readExercise(courseWith({ exercise, cases, course }), 'sample').then(
    () => expect.fail('It was read.'),
    ({ message }) => message,
  );
};

describe("a course's packages", function () {
  this.timeout(600_000);
  let cwd: string;
  const lock = () => JSON.parse(readFileSync(join(cwd, LOCK), 'utf8')).languages.typescript;

  before(() => {
    const manifest = {
      scripts: { preinstall: 'exit 1' },
      devDependencies: { 'is-number': '7.0.0' },
    };
    cwd = courseOf('{ file: package.json }', {
      'package.json': JSON.stringify(manifest),
      'exercises/sample/sample.kata.md': '```ts kata\nDigits.is("2")\n```\n```output\ntrue\n```',
    });
  });
  after(stopAll);

  it('are not locked by a command that runs no code', async () => {
    expect((await katabook(['list'], { cwd })).status).to.equal(0);
    expect(existsSync(join(cwd, LOCK))).to.equal(false);
  });

  it('are locked at first use, and named in the result and by doctor', async () => {
    const checked = await katabook(['check', 'sample', 'class/al', '--json'], { cwd });
    expect(checked.stderr).to.contain('Installing the TypeScript packages of sample with npm');
    expect(checked.json().score).to.equal(1);
    expect(checked.json().provenance.packages).to.eql({ 'is-number': '7.0.0' });
    const [listed] = (await katabook(['doctor', '--json'], { cwd })).json().packages;
    expect(listed.versions).to.eql({ 'is-number': '7.0.0' });
    expect(existsSync(join(listed.folder, 'node_modules/is-number'))).to.equal(true);
  });

  it('need no client once they are installed, in a notebook too', async () => {
    const PATH = process.env.PATH;
    const clients = folderWith();
    writeFileSync(join(clients, 'npm'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    process.env.PATH = `${clients}:${PATH}`;
    const ran = await katabook(['notebook', 'exercises/sample/sample.kata.md'], { cwd }).finally(
      () => (process.env.PATH = PATH),
    );
    expect(ran).to.include({ status: 0, stderr: '' });
  });

  it('go into both packs with their lock', async () => {
    const pack = await studentPackOf(cwd);
    expect(textsOf(pack)[LOCK]).to.equal(readFileSync(join(cwd, LOCK), 'utf8'));
    expect(textsOf(pack)['exercises/sample/package.json']).not.to.contain('preinstall');
    expect(statuses(await gradeInPack(pack, { 'Digits.ts': DIGITS }))).to.eql(['passed']);
    const whole = await gatherWholeExercise(cwd, await readExercise(cwd, 'sample'));
    expect(whole.map(({ path }) => path)).to.include.members([LOCK, 'package.json']);
  });

  it('are installed from the lock by a worker that has no course', async () => {
    needs('bubblewrap', 'redis');
    const port = await freePort();
    await startRedis(port);
    const url = `redis://127.0.0.1:${port}`;
    const worker = await startWorker(url, { KATABOOK_CACHE: folderWith(), KATABOOK_JAVA: 'none' });
    const run = await katabook(['grade', 'sample', 'class', '--out', 'queued', '--queue', url], {
      cwd,
    });
    expect(run.status, run.stderr).to.equal(0);
    expect(
      JSON.parse(readFileSync(join(cwd, 'queued/results.json'), 'utf8')).submissions[0].score,
    ).to.equal(1);
    expect(worker.log()).to.contain('Installing the TypeScript packages');
  });

  it('keep their versions when the list is loosened or grows', async () => {
    cwd = courseOf('[is-number@6.0.0]');
    await readExercise(cwd, 'sample');
    const settings = join(cwd, 'exercises/sample/exercise.yaml');
    writeFileSync(settings, readFileSync(settings, 'utf8').replace('@6.0.0', ', ms@2.1.3'));
    await readExercise(cwd, 'sample');
    expect(lock().versions).to.eql({ 'is-number': '6.0.0', ms: '2.1.3' });
  });

  it('stop a class before anyone is graded if a locked one cannot be installed', async () => {
    writeFileSync(
      join(cwd, LOCK),
      readFileSync(join(cwd, LOCK), 'utf8').replaceAll('2.1.3', '2.1.999'),
    );
    const { status, stderr } = await katabook(['grade', 'sample', 'class', '--out', 'out'], {
      cwd,
    });
    expect(status).to.equal(2);
    expect(stderr).to.match(/exercise\.yaml: npm could not install.*\bms@/s);
    expect(existsSync(join(cwd, 'out'))).to.equal(false);
  });

  it('are named where pip has no such version', async () => {
    needsPackages('python');
    expect(await problemOf('python', 'a.py', '[six==99.0]')).to.match(
      /pip could not install.*six==99\.0/s,
    );
  });

  it('are refused with the line where they are no names', async () => {
    expect(await problemOf('python', 'a.py', '[--user]')).to.match(
      /exercise\.yaml:4: "--user" does not name a package/,
    );
    expect(await problemOf('java', 'A.java', '[gson]')).to.contain('group:artifact:version');
    expect(await problemOf('typescript', 'A.ts', "['a@file:..']")).to.contain('does not name');
    expect(
      await problemOf('python', 'a.py', '{ file: requirements.txt }', {
        'requirements.txt': 'six # old\n-r more/dev.txt\n',
        'more/dev.txt': '-e .\n',
      }),
    ).to.contain('"-e ." names a file or folder');
    expect(await problemOf('python', 'a.py', '[six]', { [LOCK]: '<<<<' })).to.contain(
      'packages.lock.json: This file is damaged',
    );
  });
});

describe('an import of what the exercise lacks', () => {
  const cases = `
    - { name: Plain, call: Sums.plain, rows: [{ args: [], returns: 1 }] }
    - { name: Fancy, call: Sums.fancy, rows: [{ args: [], returns: 1 }] }`;
  const PYTHON = `
    import math, numpy.linalg as la
    try:
        import tqdm
    except ImportError:
        pass
    def plain(): return 1
    def fancy(): return la.norm([1])`;
  const samples = {
    python: [{ 'sums.py': PYTHON }, 'numpy'],
    typescript: [
      {
        'Sums.ts': `import sum from 'lodash/sum';\nexport const plain = () => 1;\nexport const fancy = () => sum([1]);`,
      },
      'lodash',
    ],
    java: [
      {
        'Sums.java': `import com.google.gson.Gson;\nclass Sums { static int plain() { return 1; }\nstatic int fancy() { return new Gson().hashCode(); } }`,
      },
      'com.google.gson',
    ],
  } as const;

  for (const [id, [files, name]] of Object.entries(samples)) {
    it(`costs only the parts that need it in ${id}`, async () => {
      needs(id);
      const result = await grade(files, { cases });
      expect(statuses(result).map((status) => status === 'passed')).to.eql([true, false]);
      expect(result.missingPackages).to.eql([name]);
    });
  }

  it('is named in the class report, with the students', async () => {
    needs('python');
    const cwd = courseWith({
      exercise: 'languages: { python: { files: [sums.py] } }',
      cases,
      course: { 'class/al/sums.py': PYTHON, 'class/bo/sums.py': 'def plain(): return 1' },
    });
    const { stdout } = await katabook(['grade', 'sample', 'class', '--out', 'out'], { cwd });
    expect(stdout.replace(/\s+/g, ' ')).to.match(/1 student imported numpy, .*: al\./);
    expect(readFileSync(join(cwd, 'out/report.html'), 'utf8')).to.contain('imported numpy');
  });
});
