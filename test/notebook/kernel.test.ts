import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { readSubmission } from '../../graders/intake/folder';
import type { Exercise } from '../../graders/model/exercise';
import type { Kernel, RunOptions } from '../../graders/model/notebook';
import { type KernelOptions, openKernel } from '../../graders/notebook/kernel';
import { dedent, type Files, folderWith } from '../support/files';
import { courseWith, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';

/** Longer than every limit, yet it ends by itself. */
const LONG_LOOP = 'for (const end = Date.now() + 15_000; Date.now() < end; );';
const COUNTER = dedent(`
  import { readSync } from 'node:fs';
  export class Counter {
    count = 0;
    add() { console.log('adding'); return ++this.count; }
    clear() { this.count = 0; }
    fail() { throw new RangeError('too far'); }
    spin() { console.log('spinning'); ${LONG_LOOP} }
    quit() { process.exit(4); }
    ask() {
      process.stdout.write('Name? ');
      const bytes = Buffer.alloc(100);
      return bytes.toString('utf8', 0, readSync(0, bytes)).trim();
    }
  }
`);
const GAME = dedent(`
  import { Counter } from './Counter';
  const name = new Counter().ask();
  if (name === '') throw new Error('nobody');
  if (name === 'dice') console.log(Math.random());
  console.log('Hello,', name, ...process.argv.slice(2));
  if (name === 'leave') process.exit(3);
`);
const PYTHON = dedent(`
  import threading

  class Counter:
      total = 0

      def add(self):
          Counter.total += 1
          return Counter.total

      def fail(self):
          raise ValueError("too far")

      def haunt(self):
          threading.Thread(target=lambda: sum(i for i in range(10 ** 9)), daemon=True).start()
`);
const JAVA = 'class Counter { static int total; int add() { return ++total; } }';
const CASES = `
  - { name: Adds, points: 2, call: new Counter().add, rows: [{ args: [], returns: 1 }] }
  - { name: Adds ten, points: 3, call: new Counter().add, rows: [{ args: [], returns: 10 }] }
  - { name: After ten, requires: [Adds ten], script: new Counter() }
  - { name: Secret, hidden: true, call: new Counter().add, rows: [{ args: [], returns: 777 }] }
  - { name: Bonus, extra: true, script: new Counter().fail() }
  - { name: Spins, points: 0, script: new Counter().spin(), limits: { seconds: 20 } }
`;

describe('the notebook kernel', () => {
  let exercise: Exercise;
  let folder: string;
  let kernel: Kernel;

  const open = async (files: Files, options?: KernelOptions) => {
    await kernel?.close();
    folder = folderWith(files);
    kernel = openKernel(sharedGrader(), exercise, folder, options);
  };
  const ts = (text: string, options?: RunOptions) => kernel.run({ fence: 'ts', text }, options);
  const shown = async (text: string, fence = 'ts', options?: RunOptions) => {
    const outcome = await kernel.run({ fence, text }, options);
    expect(outcome.status, outcome.explanation?.message).to.equal('passed');
    return outcome.output;
  };
  const typing = (...lines: string[]) => ({ readLine: async () => lines.shift() });
  const interruptedAtFirstPrint = (text: string) => {
    const controller = new AbortController();
    return ts(text, { signal: controller.signal, onOutput: () => controller.abort() });
  };

  before(async () => {
    const course = courseWith({
      cases: CASES,
      exercise: `
        limits: { seconds: 0.5, outputKB: 16, memoryMB: 128 }
        languages:
          java: { files: [Counter.java] }
          typescript: { files: [Counter.ts], optional: [Game.ts] }
          python: { files: [counter.py] }
      `,
    });
    exercise = await readExercise(course, 'sample');
    await open({ 'Counter.ts': COUNTER, 'Game.ts': GAME });
  });
  after(() => kernel.close());

  describe('ts cells', () => {
    it('carries variables, functions and classes between cells', async () => {
      await shown(`
        const counter: any = new Counter();
        let { a, b: [c = 3], ...more } = { a: 1, b: [], d: 4 }, unset;
        const early = twice(2);
        function twice(n: number) { return 2 * n * a; }
        class Point { x = 5; }
        enum Suit { Clubs }
      `);
      expect(
        await shown(
          '[counter.add(), c, more.d, unset, early, twice.name, new Point().x, Suit[0]].join()',
        ),
      ).to.equal('adding\n1,3,4,,4,twice,5,Clubs\n');
      expect(await shown('const a = 10; twice(1)')).to.equal('20\n');
    });

    it('runs a cell again with its const, but keeps a const from changing in it', async () => {
      for (const value of [1, 2])
        expect(await shown(`const n = ${value}; n`)).to.equal(`${value}\n`);
      expect(await ts('const m = 1;\nm = 2')).to.include({ fault: 'not-compiled', line: 2 });
    });

    it('awaits, and shows a last expression but not a void call or an assertion', async () => {
      expect(await shown('await new Promise((done) => setTimeout(done, 5, "late"))')).to.equal(
        'late\n',
      );
      expect(await shown('process.stdout.write("a"); null // nothing')).to.equal('a\nnull\n');
      expect(await shown('new Counter().clear()')).to.equal('');
      expect(await shown('expect(1).to.equal(1)')).to.equal('');
    });

    it("gives output as it comes, in order with the student's", async () => {
      const pieces: string[] = [];
      const outcome = await ts('console.log(1); new Counter().add(); console.error(2); 3', {
        onOutput: (stream, text) => pieces.push(`${stream} ${text}`),
      });
      expect(pieces).to.deep.equal(['stdout 1\n', 'stdout adding\n', 'stderr 2\n', 'stdout 3\n']);
      expect(outcome).to.include({ output: '1\nadding\n3\n', errorOutput: '2\n' });
      expect(await shown('capture(() => new Counter().add()).toUpperCase().trim()')).to.equal(
        'ADDING\n',
      );
    });

    it('compares a golden, with a diff', async () => {
      const run = (golden: string) =>
        kernel.run({ fence: 'ts', text: 'new Counter().add()', golden });
      expect((await run('adding  \n1')).status).to.equal('passed');
      const { status, explanation } = await run('adding\n2');
      expect(status).to.equal('failed');
      expect(explanation?.difference?.actual.offset).to.equal(7);
      expect((await run('')).status).to.equal('failed');
    });

    it('keeps the session through an exception and a missing member', async () => {
      await shown('const kept = new Counter(); kept.add();');
      const threw = await ts('type T = 1;\n\nconst never = kept.fail();');
      expect(threw).to.include({ status: 'failed', fault: 'error', line: 3 });
      expect(threw.explanation?.trace?.[0]).to.include({ file: 'Counter.ts', line: 6 });
      const missing = await ts('try { kept.ad(); } catch {}');
      expect(missing.fault).to.equal('not-found');
      expect(missing.explanation?.message).to.include('nearest name is add');
      expect((await ts('never')).explanation?.message).to.include('never is not defined');
      expect(await shown('kept.count')).to.equal('1\n');
    });

    it("explains a cell's own mistakes", async () => {
      const mistakes = {
        '1;\nconst = 2': /not valid TypeScript/,
        'import { x } from "y"; x': /neither import nor export/,
        'expect(new Counter().count, "The count").to.equal(1)': /The count/,
        'void Promise.reject(new Error("stray"))': /stray/,
        'await new Promise(() => setTimeout(() => { throw new Error("timer"); }))': /timer/,
        'const old = new Counter(); fresh(); old.add()': /This cell used an object from before/,
        'play("Game", { input: 5 })': /Write it as/,
      };
      for (const [text, message] of Object.entries(mistakes)) {
        const outcome = await ts(text);
        expect(outcome.explanation?.message).to.match(message);
        expect(outcome).to.not.have.any.keys('reset', 'ungraded');
      }
    });

    it('skips a cell in another language, and refuses an unknown kind', async () => {
      expect((await kernel.run({ fence: 'py', text: '1' })).status).to.equal('skipped');
      const { explanation } = await kernel.run({ fence: 'ruby', text: '1' });
      expect(explanation?.message).to.include('"ruby kata"').and.include('"check kata"');
    });
  });

  describe('input', () => {
    it('asks the keyboard, and charges nothing for a wait past every limit', async () => {
      const readLine = (prompt: string) => sleep(3700, `${prompt} Ada`);
      expect(await shown('new Counter().ask()', 'ts', { readLine })).to.equal(
        'Name? \nName? Ada\n',
      );
    });

    it('asks again in the cell after one that got the end of input', async () => {
      expect(await shown('new Counter().ask().length')).to.equal('Name? \n0\n');
      expect(await shown('new Counter().ask()', 'ts', typing('Bo'))).to.equal('Name? \nBo\n');
    });

    it('plays a program without disturbing the variables', async () => {
      await shown('const bystander = new Counter(); bystander.add();');
      expect(await shown('play("Game")', 'ts', typing('Ada'))).to.equal('Name? Hello, Ada\n');
      expect(await shown('play(undefined, { input: "Bo\\n", args: [2] })')).to.equal(
        'Name? Hello, Bo 2\n',
      );
      expect((await ts('play("Game")')).explanation?.message).to.match(/nobody.*more input/);
      expect((await ts('play("Game")', typing('leave'))).explanation?.message).to.include('code 3');
      expect((await ts('play("Absent")')).fault).to.equal('not-found');
      expect(await shown('bystander.count')).to.equal('1\n');
    });

    it('deals anew for a person, and the same for typed-in input', async () => {
      const atKeyboard = () => shown('play("Game")', 'ts', typing('dice'));
      const typedIn = () => shown('play("Game", { input: "dice\\n" })', 'ts', typing());
      expect(await atKeyboard()).to.not.equal(await atKeyboard());
      expect(await typedIn()).to.equal(await typedIn());
    });
  });

  describe('resets', () => {
    const endings = {
      'new Counter().spin()': ['timeout', 'timeout'],
      [LONG_LOOP]: ['timeout', 'timeout'],
      'try { new Counter().quit(); } catch {}': ['exited', 'crash'],
      'process.exit()': ['exited', 'crash'],
      'for (let i = 0; i < 100; i++) console.log("x".repeat(999));': ['output-limit', 'limit'],
    };
    for (const [text, [fault, cause]] of Object.entries(endings)) {
      it(`says so after ${text}`, async () => {
        await shown('const lost = 1;');
        const outcome = await ts(text);
        expect([outcome.status, outcome.fault, outcome.reset?.cause]).to.eql([
          'failed',
          fault,
          cause,
        ]);
        expect(await shown('typeof lost + new Counter().count')).to.equal('undefined0\n');
      });
    }

    it('says so after a cell runs out of memory', async () => {
      const patient = { ...exercise, limits: { ...exercise.limits, seconds: 20, memoryMB: 16 } };
      const own = openKernel(sharedGrader(), patient, folder);
      const text = 'Array.from({ length: 600 }, () => new Array(100_000).fill(0.5)).length';
      const outcome = await own.run({ fence: 'ts', text }).finally(() => own.close());
      expect([outcome.fault, outcome.reset?.cause]).to.eql(['memory', 'limit']);
    });

    it("interrupts the student's loop, the cell's own, and a wait for input", async () => {
      const loop = `console.log(); ${LONG_LOOP}`;
      const controller = new AbortController();
      const readLine = () => new Promise<string>(() => controller.abort());
      for (const outcome of [
        await interruptedAtFirstPrint('new Counter().spin()'),
        await interruptedAtFirstPrint(loop),
        await ts('play("Game")', { readLine, signal: controller.signal }),
      ]) {
        expect([outcome.status, outcome.reset?.cause]).to.eql(['interrupted', 'interrupt']);
      }
    });

    it('goes by the content of the source files', async () => {
      await shown('const before = 1;');
      writeFileSync(join(folder, 'Counter.ts'), COUNTER);
      writeFileSync(join(folder, 'notes.txt'), 'Not code');
      expect(await ts('before')).to.not.have.property('reset');
      writeFileSync(join(folder, 'Counter.ts'), COUNTER.replace('count = 0', 'count = 9'));
      const outcome = await ts('typeof before + new Counter().count');
      expect([outcome.output, outcome.reset?.cause]).to.eql(['undefined9\n', 'changed']);
    });

    it('restarts, dropping the cells that wait, and runs nothing once closed', async () => {
      await shown('const gone = 1;');
      const waiting = [ts('await new Promise((done) => setTimeout(done, 15_000))'), ts('1')];
      await kernel.restart();
      for (const { status } of await Promise.all(waiting)) expect(status).to.equal('interrupted');
      expect(await shown('typeof gone')).to.equal('undefined\n');
      await kernel.close();
      expect((await ts('1')).status).to.equal('interrupted');
    });
  });

  describe('check cells', () => {
    const QUICK = { 'Counter.ts': COUNTER.replace(LONG_LOOP, '') };
    const check = (text: string, options?: RunOptions) =>
      kernel.run({ fence: 'check', text }, options);
    before(() => open(QUICK));

    it('scores the named cases alone, and leaves the variables', async () => {
      await shown('const mine = new Counter(); mine.add();');
      const { status, result } = await check(' Adds \n\nAdds');
      expect([status, result?.score, result?.max, result?.cases.length]).to.eql([
        'passed',
        2,
        2,
        1,
      ]);
      expect(await shown('mine.count')).to.equal('1\n');
    });

    it('honours requires, and fails on a named case that costs nothing', async () => {
      expect((await check('After ten')).result?.cases.map(({ status }) => status)).to.eql([
        'blocked',
      ]);
      expect((await check('Bonus')).status).to.equal('failed');
    });

    it('names the nearest case', async () => {
      const { explanation, line } = await check('Adds\nAds ten');
      expect([explanation?.message, line]).to.eql([
        'No case is named "Ads ten". Did you mean "Adds ten"?',
        2,
      ]);
    });

    it("conceals a hidden case, and otherwise gives check's very result", async () => {
      expect(JSON.stringify((await check('Secret')).result?.cases)).to.not.include('777');
      await open(QUICK, { reveal: true });
      const work = await readSubmission(folder);
      const graded = await sharedGrader().grade(exercise, work, { suggest: true });
      expect((await check('')).result).to.deep.equal(graded);
    });

    it('can be interrupted, and remembers nothing of that', async () => {
      await open({ 'Counter.ts': COUNTER });
      for (let tries = 0; tries < 2; tries++) {
        const outcome = await check('Spins', { signal: AbortSignal.timeout(500) });
        expect(outcome.status).to.equal('interrupted');
      }
      expect((await check('Adds')).status).to.equal('passed');
    });

    it('reports compile errors, and work that cannot be graded', async () => {
      await open({ 'Counter.ts': 'export class Counter {\n add() { return +; }\n}' });
      for (const outcome of [await check('Adds'), await ts('new Counter().add()')]) {
        expect(outcome.status).to.equal('failed');
        expect(outcome.compileErrors?.[0]).to.include({ file: 'Counter.ts', line: 2 });
      }
      await open({ 'notes.txt': '' });
      for (const outcome of [await check(''), await ts('1')])
        expect(outcome.ungraded).to.equal(true);
    });
  });

  describe("cells in the student's language", () => {
    it('share state with stand-ins in Python, until fresh()', async () => {
      needs('python');
      await open({ 'counter.py': PYTHON });
      await shown('new Counter().add()');
      expect(await shown('c = Counter()\nc.add()', 'python')).to.equal('2\n');
      const threw = await kernel.run({ fence: 'python', text: '\nc.fail()' });
      expect(threw).to.include({ fault: 'error', line: 2 });
      expect(threw.explanation?.trace).to.eql([{ file: 'counter.py', line: 11, name: 'fail' }]);
      expect(await kernel.run({ fence: 'python', text: '1\n1 +' })).to.include({ line: 2 });
      expect(await shown('input() + str(c.add())', 'python', typing('n'))).to.equal('n3\n');
      await shown('fresh()');
      expect(await shown('Counter.total', 'python')).to.equal('0\n');
    });

    it('stop a Python thread that runs on between cells', async () => {
      needs('python');
      await shown('new Counter().haunt()');
      await sleep(3500);
      let outcome = await ts('1');
      // A busy machine gives the thread less time.
      for (let tries = 0; tries < 4 && !outcome.reset; tries++)
        outcome = await sleep(6000).then(() => ts('1'));
      expect(outcome.reset?.cause).to.equal('timeout');
    });

    it('share state with stand-ins in Java, and ask again after the end of input', async () => {
      needs('java');
      await open({ 'Counter.java': JAVA });
      await shown('new Counter().add()');
      await shown('Counter c = new Counter();', 'java');
      expect(await shown('c.add()', 'java')).to.equal('2\n');
      expect(await shown('System.in.read()', 'java')).to.equal('-1\n');
      expect(await shown('System.in.read()', 'java', typing('A'))).to.equal('65\n');
    });
  });
});
