import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { runCli } from '../../graders/cli/cli';
import { watchSubmission } from '../../graders/intake/watch';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';

const double = (body: string) => `export class Double { static of(n: number) { return ${body}; } }`;

const course = () =>
  courseWith({
    exercise:
      'limits: { seconds: 60 }\nlanguages: { typescript: { files: [Double.ts, more/Half.ts] }, python: { files: [double.py] } }',
    cases: `
      - { name: Small, call: Double.of, hint: Multiply., rows: [{ args: [3], returns: 6 }] }
      - { name: Large, call: Double.of, rows: [{ args: [50], returns: 100 }] }`,
    course: {
      'exercises/sample/starter/typescript/Double.ts': double('0'),
      'exercises/sample/sample.kata.md': '# Doubling',
      'exercises/tripling/exercise.yaml': 'languages: { typescript: { files: [Triple.ts] } }',
    },
  });

describe('start', () => {
  it('copies the starter and the statement, and never overwrites', async () => {
    const cwd = course();
    const start = async () =>
      (await katabook(['start', 'sample', '--language', 'typescript', '--json'], { cwd })).json();
    expect(await start()).to.deep.include({
      copied: ['Double.ts', 'more/Half.ts', 'sample.kata.md'],
      kept: [],
    });
    writeFiles(cwd, { 'sample/Double.ts': 'mine' });
    rmSync(join(cwd, 'sample/sample.kata.md'));
    expect(await start()).to.deep.include({
      copied: ['sample.kata.md'],
      kept: ['Double.ts', 'more/Half.ts'],
    });
    expect(readFileSync(join(cwd, 'sample/Double.ts'), 'utf8')).to.equal('mine');
  });

  it('says what to do next, or what is wrong', async () => {
    const cwd = course();
    const start = (...args) => katabook(['start', 'sample', ...args], { cwd });
    expect((await start('my work', '--language', 'typescript')).stdout).to.include(
      "katabook check sample 'my work' --watch",
    );
    expect((await start()).stderr).to.include('Choose a language');
    expect((await start('--language', 'java')).stderr).to.include('no language "java"');
    expect((await start('my work/Double.ts', '--language', 'typescript')).stderr).to.include(
      'a file is in the way',
    );
  });
});

describe('watching', () => {
  for (const events of [true, false]) {
    it(`gives the work once for each save that changes code, ${events ? 'with' : 'without'} file events`, async () => {
      const folder = folderWith({ 'A.ts': '1' });
      const quit = new AbortController();
      const saves = watchSubmission(folder, { signal: quit.signal, events });
      const textOf = async (save) =>
        String((await save).value.files.find(({ path }) => path === 'A.ts').bytes);
      expect(await textOf(saves.next())).to.equal('1');

      const second = saves.next();
      writeFiles(folder, { 'A.ts': '1', 'A.class': 'built', '.notes': 'later' });
      await sleep(100);
      // As editors save: the old file is moved away, and a new one is renamed into its place.
      renameSync(join(folder, 'A.ts'), join(folder, 'A.ts~'));
      writeFiles(folder, { '.draft': '2' });
      renameSync(join(folder, '.draft'), join(folder, 'A.ts'));
      expect(await textOf(second)).to.equal('2');

      const third = saves.next();
      await sleep(100);
      quit.abort();
      expect((await third).done).to.equal(true);
    });
  }

  it('shows the first failure, a hint on a key, and then the next exercise', async () => {
    const work = folderWith({ 'Double.ts': double('n') });
    const stdin = Object.assign(new PassThrough(), { setRawMode() {} });
    let screen = '';
    const stdout = Object.assign(new PassThrough(), { isTTY: true, columns: 80 }).on(
      'data',
      (text) => (screen = (screen + text).split('\x1b[H').at(-1)),
    );
    const tables = [];
    stdout.on('data', (text) => String(text).includes('Total') && tables.push(text));
    const shows = async (text) => {
      for (let tries = 0; tries < 5000 && !screen.includes(text); tries++) await sleep(20);
      expect(screen).to.include(text);
    };
    const status = runCli(['check', 'sample', work, '--watch'], {
      stdin: () => stdin,
      stdout,
      stderr: new PassThrough(),
      env: { NO_COLOR: '1' },
      cwd: course(),
    });
    try {
      await shows('h: hint');
      expect(screen)
        .to.include('Double.of(3)')
        .and.not.include('Double.of(50)')
        .and.not.include('Multiply.');
      stdin.write('h');
      await shows('Hint: Multiply.');
      stdin.write('a');
      await shows('Double.of(50)');
      // The loop would hold up the check for a minute, were it not stopped by the next save.
      writeFiles(work, {
        'Double.ts': double(
          '(() => { for (const end = Date.now() + 30000; Date.now() < end; ); })()',
        ),
      });
      await sleep(500);
      writeFiles(work, { 'Double.ts': double('n * 2') });
      await shows('katabook start tripling --language typescript');
      expect(tables).to.have.length(4);
    } finally {
      stdin.write('q');
    }
    expect(await status).to.equal(0);
  });
});
