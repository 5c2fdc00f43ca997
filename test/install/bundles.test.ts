// Users run the bundles, and the other tests the source. So here the two must agree.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { COMMANDS } from '../../graders/cli/cli';
import { filesUnder } from '../../graders/system/files';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

const withoutEngineId = (text: string) => text.replace(/(\d\.\d+\.\d+)\+[\da-f]{16}/g, '$1');

describe('the bundles', function () {
  const installed = folderWith();
  const dist = join(installed, 'dist');
  const sharedCache = folderWith();

  before(function () {
    this.timeout(600_000);
    execFileSync(process.execPath, [join(REPOSITORY, 'scripts', 'build.js'), dist]);
    cpSync(join(REPOSITORY, 'package.json'), join(installed, 'package.json'));
    symlinkSync(join(REPOSITORY, 'node_modules'), join(installed, 'node_modules'), 'junction');
  });

  function built(args: string[], { cwd = REPOSITORY, env = {} } = {}) {
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [join(dist, 'cli', 'main.js'), ...args],
      {
        cwd,
        env: { PATH: process.env.PATH, KATABOOK_CACHE: sharedCache, ...env },
        encoding: 'utf8',
      },
    );
    return { status, stdout, stderr };
  }

  async function expectAlike(args: string[], cwd = REPOSITORY) {
    const [bundle, source] = [built(args, { cwd }), await katabook(args, { cwd })];
    expect(bundle.stderr).to.equal(source.stderr);
    expect(withoutEngineId(bundle.stdout)).to.equal(withoutEngineId(source.stdout));
    expect(bundle.status).to.equal(source.status);
    return source;
  }

  it('give the help and the complaints that the source does', async () => {
    for (const { name } of COMMANDS) await expectAlike([name, '--help']);
    for (const args of [[], ['--version'], ['chekc'], ['check'], ['list', '--jsn']])
      await expectAlike(args);
    const cases = '- { name: A, pionts: 2, run: [ }\n';
    const exercise = 'languages: { typescript: { file: [A.ts] } }';
    const { status } = await expectAlike(['list'], courseWith({ exercise, cases }));
    expect(status).to.equal(2);
  });

  it('explain a failure as the source does, in all three languages', async () => {
    needs('java', 'python');
    const solutions = join(REPOSITORY, 'solutions', 'solitaire');
    const mistakes = {
      java: 'removal-by-index',
      typescript: 'empty-club-crash',
      python: 'shared-members',
    };
    for (const [language, mistake] of Object.entries(mistakes)) {
      const work = folderWith();
      for (const from of [language, join('wrong', mistake)])
        cpSync(join(solutions, from), work, { recursive: true });
      const { status } = await expectAlike(['check', 'solitaire', work, '--reveal']);
      expect(status).to.equal(1);
    }
  });

  it('write the files of a class that the source does, in all three languages', async () => {
    needs('java', 'python');
    const example = join(REPOSITORY, 'examples', 'chess-class');
    const [ofBundle, ofSource] = [folderWith(), folderWith()];
    const args = [
      ...['grade', 'chess', join(example, 'submissions.zip'), '--course', REPOSITORY],
      ...['--gradebook', join(example, 'export.csv'), '--out', 'out'],
    ];
    const { status } = await katabook(args, { cwd: ofSource });
    expect(built(args, { cwd: ofBundle }).status).to.equal(status);

    // The report's script is made from compiled files in one case, and so is worded otherwise.
    const read = (folder: string) =>
      filesUnder(folder)
        .filter((path) => /^out\/[^.].*\.(csv|json|html)$/.test(path) && path !== 'out/report.html')
        .map((path) => [path, withoutEngineId(readFileSync(join(folder, path), 'utf8'))]);
    expect(read(ofSource).map(([path]) => path)).to.include('out/gradebook.csv');
    expect(Object.fromEntries(read(ofBundle))).to.deep.equal(Object.fromEntries(read(ofSource)));
  });

  describe('with checks that import as they run', () => {
    const course = courseWith({
      exercise: 'languages: { typescript: { files: [Calc.ts] } }',
      cases: `
        - name: Script
          script: console.log(Calc.add(1, (await import('node:path')).sep.length))
          stdout: '2'
        - { name: Checks, checks: { file: calc.checks.ts } }`,
      fixtures: {
        'calc.checks.ts': `
          import { expect, fc } from 'katabook/checks';
          it('imports late', async () => {
            const { student } = await import('katabook/checks');
            expect(student.Calc.add(1, 2)).to.equal(3);
            expect((await import('fast-check')).sample).to.equal(fc.sample);
          });`,
      },
      course: { 'work/Calc.ts': 'export const add = (a: number, b: number) => a + b;' },
    });
    const check = (env: object) => built(['check', 'sample', 'work'], { cwd: course, env });

    it('give full marks', () => {
      expect(check({})).to.include({ status: 0, stderr: '' });
    });

    it('work where the cache cannot be written, and leave nothing behind', () => {
      const env = {
        KATABOOK_CACHE: join(installed, 'package.json', 'cache'),
        TMPDIR: folderWith(),
      };
      expect(check(env)).to.include({ status: 0 });
      expect(readdirSync(env.TMPDIR)).to.deep.equal([]);
    });
  });

  it('come with the licence of each package in them', () => {
    const bundles = ['cli/main', 'engine/worker'].map((name) =>
      readFileSync(join(dist, `${name}.js`), 'utf8'),
    );
    const inside = bundles
      .join('')
      .match(/(?<=^\/\/ \S*node_modules\/)(@[^/]+\/)?[^/]+(?!\S*node_modules)(?=\/)/gm);
    const credited = readFileSync(join(dist, 'LICENSES.txt'), 'utf8').match(/(?<=^== )\S+/gm);
    expect(inside).to.include('zod');
    expect([...new Set(credited)]).to.have.members([...new Set(inside)]);
  });
});
