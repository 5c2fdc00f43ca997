import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { parse } from 'yaml';
import { katabook } from '../support/cli';
import { type Files, folderWith, writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { unzip } from './layout';
import { calcCourse } from './support';

describe("a student's pack with the engine and a workflow", function () {
  needs('python');
  this.timeout(300_000);
  let zip: string;

  before(async () => {
    const cwd = calcCourse({
      cases: `
        - { name: Sums, points: 2, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }, { args: [2, 2], returns: 4 }] }
        - { name: Secret, hidden: true, call: Calc.add, rows: [{ args: [1, 1], returns: 2 }] }`,
    });
    zip = join(cwd, 'a.zip');
    const packed = await katabook(
      ['pack', 'sample', '--for', 'student', '--workflow', '--out', zip],
      { cwd },
    );
    expect(packed.status, packed.stderr).to.equal(0);
  });

  it('holds no native program, and nothing of the bundled course', () => {
    const paths: string[] = [];
    unzipSync(readFileSync(zip), { filter: ({ name }) => paths.push(name) < 0 });
    expect(paths).to.include('.katabook/dist/cli/main.js');
    expect(
      paths.filter((path) =>
        /\.(node|exe)$|@esbuild\/|^\.katabook\/(fixtures|solutions)/.test(path),
      ),
    ).to.deep.equal([]);
  });

  it('says what its engine lacks', () => {
    const cwd = folderWith();
    unzip(zip, cwd);
    const lacks = { queue: 'worker --queue redis://127.0.0.1:1', examples: 'init new --examples' };
    for (const [what, line] of Object.entries(lacks)) {
      const args = ['katabook', ...line.split(' ')];
      const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
      expect([status, stderr.includes(`has no ${what}. Install`)], stderr).to.deep.equal([2, true]);
    }
  });

  it("writes Classroom 50's result from a bundle, and fails where the work is ungraded", () => {
    const bundle = folderWith();
    const cwd = folderWith();
    unzip(zip, cwd);
    for (const name of ['autograder.py', 'exercises', 'fixtures'])
      renameSync(join(cwd, name), join(bundle, name));
    const identity = { CLASSROOM: 'cs', ASSIGNMENT: 'calc', SUBMISSION_TAG: 'submit/x' };
    const run = (work: Files) => {
      rmSync(join(cwd, 'sample'), { recursive: true, force: true });
      writeFiles(join(cwd, 'sample'), work);
      const env = { PATH: process.env.PATH, ...identity, COMMIT_URL: 'c', RELEASE_URL: 'r' };
      const { status } = spawnSync('python3', [join(bundle, 'autograder.py')], { cwd, env });
      return { status, result: JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8')) };
    };
    const { status, result } = run({ 'Calc.ts': 'export const add = () => 3;' });
    expect(status).to.equal(0);
    expect(result).to.include({ schema: 'classroom50/result/v1', score: 1, 'max-score': 2 });
    expect(result).to.include({ classroom: 'cs', submission: 'submit/x', review: 'c' });
    expect(result.tests).to.have.length(1);
    expect(result.tests[0]).to.include({ 'test-name': 'Sums', passed: false, score: 1 });
    const ungraded = run({ 'essay.txt': 'Words.' });
    expect([ungraded.status, ungraded.result['max-score']]).to.deep.equal([1, 0]);
  });

  it("shows the table in the job's summary, and fetches no package", function () {
    if (process.platform === 'win32') return this.skip();
    const [repository, temp] = [
      folderWith({ 'package.json': '{ "type": "module" }' }),
      folderWith(),
    ];
    unzip(zip, repository);
    writeFiles(repository, { 'sample/Calc.ts': 'export const add = () => 3;' });
    const text = readFileSync(join(repository, '.github/workflows/katabook.yml'), 'utf8');
    expect(text).not.to.match(/\bnp[mx]\b/);

    const step = parse(text).jobs.check.steps.at(-1);
    const summary = join(temp, 'summary');
    const { status, stderr } = spawnSync('bash', ['-e', '-c', step.run], {
      cwd: repository,
      env: { PATH: process.env.PATH, RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY: summary, ...step.env },
      encoding: 'utf8',
    });
    expect(status, stderr).to.equal(1);
    expect(readFileSync(summary, 'utf8'))
      .to.match(/\| Sums \|.*\| 1 \/ 2 \|/)
      .and.include('| Secret (hidden) | withheld | ? / 1 |');
  });
});
