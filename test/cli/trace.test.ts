import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { runCli } from '../../graders/cli/cli';
import { notebook } from '../jupyter/support';
import { katabook } from '../support/cli';
import { writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

const TALLY = `
  export class Tally {
    counts = [0, 0];
    add(index: number) {
      this.counts[index]++;
      console.log('\\x1b[2Jadded');
    }
    static spin(n: number) {
      while (n !== 0)
        n -= 2;
    }
    static half(n: number) {
      return n >> 1;
    }
    static sum(n: number): number {
      return n === 0 ? 0 : n + Tally.sum(n - 1);
    }
  }`;

const course = (cases: string) =>
  courseWith({
    exercise: 'languages: { typescript: { files: [Tally.ts] } }',
    cases,
    fixtures: {
      'checks.ts': `
        import { expect, student } from 'katabook/checks';
        it('even', () => { expect(student.Tally.half(8)).to.equal(4); });
        it('odd', () => { expect(student.Tally.half(9)).to.equal(4.5); });`,
    },
    course: { 'work/Tally.ts': TALLY },
  });

/** The table's rows, with single spaces and no lines. */
const rowsIn = (table: string) =>
  table
    .split('\n')
    .filter((line) => line.startsWith('│'))
    .map((line) => line.replace(/[│ ]+/g, ' ').trim());

describe('trace', () => {
  const trace = (cwd: string, ...options: string[]) =>
    katabook(['trace', 'sample', 'work', ...options], { cwd });

  it("shows what a script's calls changed and printed, as plain text", async () => {
    const cwd = course(`
      - { name: Void, void: true, call: Tally.half, rows: [{ args: [2], returns: 0 }] }
      - { name: Script, script: 'new Tally().add(1);', stdout: added }`);
    const { status, stdout } = await trace(cwd);
    expect(status).to.equal(0);
    const rows = rowsIn(stdout).join('\n');
    expect(rows).to.include('4 this.counts[index]++; this.counts[1] = 1');
    expect(rows).to.include('prints "\\u001b[2Jadded"');
    expect(stdout).to.include('This part does not pass.').and.not.include('\x1b');
  });

  it('takes the check that fails, or the one that is asked for', async () => {
    const cwd = course('- { name: Halves, checks: { file: checks.ts } }');
    const { part, steps } = (await trace(cwd, '--json')).json();
    expect([part, steps.at(-1).variables.n]).to.eql(['odd', '9']);
    const { stdout } = await trace(cwd, '--part', 'even');
    expect(stdout).to.include('returns 4').and.include('This part passes.');
    const wrong = await trace(cwd, '--part', '0', '--json');
    expect(wrong).to.include({ status: 2, stdout: '' });
    expect(wrong.stderr).to.include('has no part 0. Give 1 to 2.');
  });

  it('folds the objects of a set-up, and shows a returned value after the calls that make it', async () => {
    const cwd = course(`
      - { name: Sum, call: Tally.sum, rows: [{ args: [20], returns: 0 }] }`);
    expect(rowsIn((await trace(cwd)).stdout).slice(-8)).to.eql([
      '21 15 return n === 0 ? 0 : n + Tally.sum(n - 1); returns 0',
      ...[1, 3, 6].map((sum) => `15 Back in sum returns ${sum}`),
      '… 14 more returns',
      ...[171, 190, 210].map((sum) => `15 Back in sum returns ${sum}`),
    ]);

    writeFiles(cwd, {
      'work/Tally.ts': 'export class Tally {\n  constructor(n: number) {\n    this.n = n;\n  }\n}',
      'fixtures/sample/cases.yaml':
        "- { name: Many, script: 'for (let n = 0; n < 7; n++) new Tally(n);', stdout: '' }",
    });
    expect(rowsIn((await trace(cwd)).stdout)).to.include('… 3 more calls');
  });

  it('gives a getter one row', async () => {
    const cwd = course(
      "- { name: Area, script: 'console.log(new Tally().area());', stdout: '10' }",
    );
    writeFiles(cwd, {
      'work/Tally.ts': `
        export class Tally {
          n = 3;
          side() {
            return this.n;
          }
          area() {
            const area = this.side() * this.side();
            return area;
          }
        }`,
    });
    expect(rowsIn((await trace(cwd)).stdout).slice(-4)).to.satisfy((rows: string[]) =>
      /const area .*\n\d side\(\) returns 3\n\d side\(\) returns 3\n\d \d return area; returns 9/.test(
        rows.join('\n'),
      ),
    );
  });

  it('fits an endless loop on a screen, and names it', async () => {
    const cwd = course(
      '- { name: Spin, call: Tally.spin, limits: { seconds: 0.5 }, rows: [{ args: [1], returns: null }] }',
    );
    const { stdout } = await trace(cwd);
    expect(rowsIn(stdout)).to.have.length.below(30);
    expect(stdout).to.include('1,988,000 steps were not kept').and.include('Tally.ts:8');
  });

  it("spells its heading as in the student's language", async () => {
    needs('python');
    const cwd = courseWith({
      exercise: 'languages: { python: { files: [tally.py] } }',
      cases: '- { name: Odd, call: Tally.isOdd, rows: [{ args: [1, true], returns: true }] }',
      course: {
        'work/tally.py': 'class Tally:\n    @staticmethod\n    def is_odd(n, b): return False\n',
      },
    });
    expect((await trace(cwd)).stdout).to.match(/^Odd: Tally\.is_odd\(1, True\)\n/);
  });

  describe('in a Jupyter notebook', () => {
    needs('python');

    it('counts lines within cells, and runs no hidden test before a visible one', async () => {
      const cwd = courseWith({
        exercise: 'languages: { python: { files: [survey.ipynb] } }',
        cases: `
          - name: Mean
            jupyter:
              tests:
                - { cell: 'assert mean([31337]) == 0', hidden: true }
                - { cell: 'assert mean([1, 2]) == 1.5' }`,
      });
      const mean = 'def mean(xs):\n    seen.append(xs)\n    return sum(xs) // len(xs)';
      writeFiles(cwd, { 'work/survey.ipynb': notebook('seen = []', mean) });
      const { stdout, stderr, json } = await trace(cwd, '--json');
      expect(stdout, stderr).to.include('Test 2').and.not.include('31337');
      expect(json().steps.map(({ file, cell, line }) => [file, cell, line])).to.eql([
        ['survey.ipynb', 1, 1],
        ['survey.ipynb', 2, 2],
        ['survey.ipynb', 2, 3],
      ]);
      expect(rowsIn((await trace(cwd)).stdout)).to.include(
        '3 3 return sum(xs) // len(xs) returns 1',
      );
    });
  });

  it('has a key in watch mode, until the next save', async () => {
    const cwd = course(`
      - { name: Absent, call: Tally.third, rows: [{ args: [9], returns: 3 }] }
      - { name: Halves, call: Tally.half, rows: [{ args: [8], returns: 4 }, { args: [9], returns: 4.5 }] }`);
    const stdin = Object.assign(new PassThrough(), { setRawMode() {} });
    let screen = '';
    const stdout = Object.assign(new PassThrough(), { isTTY: true, columns: 80 }).on(
      'data',
      (text) => (screen = (screen + text).split('\x1b[H').at(-1)),
    );
    const shows = async (text: string) => {
      for (let tries = 0; tries < 5000 && !screen.includes(text); tries++) await sleep(20);
      expect(screen).to.include(text);
    };
    const status = runCli(['check', 'sample', 'work', '--watch'], {
      stdin: () => stdin,
      stdout,
      stderr: new PassThrough(),
      env: { NO_COLOR: '1' },
      cwd,
    });
    try {
      await shows('t: steps');
      stdin.write('t');
      await shows('t: back to the scores');
      expect(screen).to.include('Halves: Tally.half(9)').and.include('returns 4');
      stdin.write('t');
      await shows('Total');
      stdin.write('t');
      await shows('t: back to the scores');
      writeFiles(cwd, { 'work/Tally.ts': TALLY.replace('n >> 1', 'n / 2') });
      await shows('Total');
      expect(screen).not.to.include('t: steps');
    } finally {
      stdin.write('q');
      await status;
    }
  });
});
