import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { parse } from 'yaml';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { unzip } from './layout';
import { calcCourse } from './support';

describe("a student's pack with the engine and a workflow", function () {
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
