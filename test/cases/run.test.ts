import { expect } from 'chai';
import { grade, statuses } from '../support/grade';

const Main = `
  import { readFileSync, writeFileSync } from 'node:fs';
  import { createInterface } from 'node:readline/promises';
  const [mode, word] = process.argv.slice(2);
  if (mode === 'echo') process.stdout.write(readFileSync(0, 'utf8'));
  if (mode === 'exit') { console.error(word); process.exit(3); }
  if (mode === 'throw') throw new RangeError('too far');
  if (mode === 'copy') writeFileSync('out.txt', readFileSync('data/in.txt', 'utf8').toUpperCase());
  if (mode === 'ask') {
    const lines = createInterface({ input: process.stdin, output: process.stdout });
    const number = await lines.question('A number, such as 4? ');
    console.log('Twice that is', Number(number) * 2);
    lines.close();
  }`;

const run = (cases, more = {}) => grade({ 'Main.ts': Main }, { cases, ...more });

describe('a run case', () => {
  it('checks only the streams that it names, and the exit code', async () => {
    const result = await run(`
      - { name: A, run: Main, args: [echo], stdin: "007\\n", stdout: 007 }
      - { name: B, run: Main.ts, args: [echo], stdin: b, stdout: { anyOf: [a, b] } }
      - { name: C, run: Main, args: [echo], stdin: b, stdout: "" }
      - { name: D, run: Main, args: [exit, 1.10], stderr: 1.10, exitCode: 3 }
      - { name: E, run: Main, args: [exit, x], stderr: y, exitCode: nonzero }
      - { name: F, run: Main, args: [exit, x] }
      - { name: G, run: Main, exitCode: nonzero }
      - { name: H, run: Main, args: [throw], exitCode: nonzero }
      - { name: I, run: Main, args: [throw] }
      - { name: J, run: Mian }`);
    expect(statuses(result)).to.deep.equal([
      'passed',
      'passed',
      'failed',
      'passed',
      'failed',
      'exited',
      'failed',
      'passed',
      'error',
      'not-found',
    ]);
    expect(result.cases[2].parts[0]).to.include({ input: 'b', actual: 'b' });
    expect(result.cases[8].parts[0].message).to.include('RangeError: too far');
    expect(result.cases[8].parts[0].trace[0]).to.include({ file: 'Main.ts', line: 6 });
  });

  it('lays inputs for each part alone, and checks the files written', async () => {
    const result = await run(`
      - { name: A, run: Main, args: [copy], inputs: { data/in.txt: abc }, writes: { out.txt: ABC } }
      - { name: B, run: Main, writes: { out.txt: ABC } }
      - { name: C, run: Main, args: [copy], inputs: { data/in.txt: xyz }, writes: { out.txt: ABC } }
      - { name: D, run: Main, args: [copy] }`);
    expect(statuses(result)).to.deep.equal(['passed', 'failed', 'failed', 'error']);
    expect(result.cases[1].parts[0].message).to.equal(
      'Your program did not write the file out.txt.',
    );
  });

  it('holds a dialog, in which only what follows an input answers it', async () => {
    const result = await run(`
      - { name: A, run: Main, args: [ask], dialog: [{ expect: A number }, { send: 21 }, { expect: Twice }, { expect: 42 }] }
      - { name: B, run: Main, args: [ask], dialog: [{ send: 7 }, { expect: 4 }] }
      - { name: C, run: Main, args: [ask], dialog: [{ send: 1 }, { send: 2 }] }
      - { name: D, run: Main, args: [ask], dialog: [{ expect: Name? }, { send: 2 }] }
      - { name: E, run: Main, args: [echo], dialog: [{ send: a }, { send: b }, { expect: "a\\nb" }] }`);
    expect(statuses(result)).to.deep.equal(['passed', 'failed', 'exited', 'failed', 'passed']);
    expect(result.cases[1].parts[0].message).to.match(/^After the input "7"/);
  });

  it("runs an instructor's driver in place of the student's copy", async () => {
    const files = {
      'Sum.ts': 'export const sum = (a, b) => a + b;',
      'Driver.ts': 'console.log("forged");',
    };
    const result = await grade(files, {
      exercise: 'languages: { typescript: { files: [Sum.ts] } }',
      cases: '- { name: A, run: { file: Driver.ts }, stdout: 5 }',
      fixtures: { 'Driver.ts': 'import { sum } from "./Sum"; console.log(sum(2, 3));' },
    });
    expect(result.score).to.equal(1);
  });
});
