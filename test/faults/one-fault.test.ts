import { expect } from 'chai';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import {
  call,
  everyReport,
  expectScore,
  gradeCases,
  inEachLanguage,
  onDisk,
  onScreen,
  partsOf,
  processIds,
  procFile,
} from './support';

const adds = call('Calc.add', [2, 3], 5);
const short = { limits: { seconds: 0.3 } };

/** The child is known by the time that it sleeps, which no other test's child shares. */
const NAP = `30.${process.pid}`;
const isNapping = () => processIds().some((pid) => procFile(pid, 'cmdline') === `sleep\0${NAP}\0`);

async function becomes(wanted: boolean, look: () => boolean, seconds: number) {
  for (let tries = 0; tries < seconds * 20 && look() !== wanted; tries++) await sleep(50);
  return look() === wanted;
}

inEachLanguage('One fault does not sink the rest', (language) => {
  const { pick, file } = language;
  const calc = language.sample('Calc');

  it('times out a loop by name, also inside a catch-all', async () => {
    const result = await gradeCases(calc, [
      adds,
      call('Calc.loop', [], null, short),
      adds,
      call('Calc.stubborn', [], null, short),
      adds,
    ]);
    expectScore(result, '3/5', ['passed', 'timeout', 'passed', 'timeout', 'passed']);
    expect(partsOf(result)[3].call).to.match(/stubborn\(\)/);
  });

  it('leaves no sleeping child, and does not wait on its pipe', async () => {
    needs('bubblewrap');
    const result = await gradeCases(calc, [
      call('Calc.hangWithChild', [NAP], null, short),
      call('Calc.leaveChild', [NAP], 5),
      adds,
    ]);
    expectScore(result, '2/3', ['timeout', 'passed', 'passed']);
    expect(await becomes(false, isNapping, 5)).to.equal(true);
  });

  it('leaves no descendant after Ctrl-C', async () => {
    needs('bubblewrap');
    const hangs = call('Calc.hangWithChild', [NAP], null, { limits: { seconds: 25 } });
    const main = ['-r', './scripts/register.js', join('graders', 'cli', 'main.ts')];
    const grader = spawn(process.execPath, [...main, ...onDisk(language, calc, [hangs]).args], {
      cwd: REPOSITORY,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const printed = grader.stdout.toArray();
    const closed = once(grader, 'close');
    const started = await becomes(true, isNapping, 90);
    grader.kill('SIGINT');
    await closed;
    expect(started, 'the child started').to.equal(true);
    expect(await becomes(false, isNapping, 5), 'the child ended').to.equal(true);
    expect((await printed).join(''), 'no score is printed').to.equal('');
  });

  it('says stack overflow, with one line, for a constructor that calls itself', async () => {
    const result = await gradeCases(calc, [{ script: 'new student.Node()', stdout: '' }, adds]);
    expectScore(result, '1/2', ['error', 'passed']);
    const [{ message, trace }] = partsOf(result);
    const line = calc[file('Calc')].split('\n').findIndex((text) => /calls itself/.test(text)) + 1;
    expect(message).to.match(/stack overflow/i);
    expect(trace?.map((frame) => [frame.file, frame.line])).to.eql([[file('Calc'), line]]);
  });

  it('scores the other methods beside a misspelled name and another signature', async () => {
    const source = pick({
      java: `public class Calc {
        static int add(int a, int b) { return a + b; }
        static int subtrat(int a, int b) { return a - b; }
        static int twice(int a, int b) { return a * b; } }`,
      typescript: `export class Calc {
        static add(a, b) { return a + b; }
        static subtrat(a, b) { return a - b; }
        static twice(a, b) { return a * b; } }`,
      python: `def add(a, b): return a + b\ndef subtrat(a, b): return a - b\ndef twice(a, b): return a * b`,
    });
    const result = await gradeCases({ [file('Calc')]: source }, [
      call('Calc.subtract', [3, 2], 1),
      call('Calc.twice', [3], 6),
      adds,
    ]);
    // TypeScript lets any call through, and the answer is then wrong.
    const misfit = pick({ java: 'not-found', typescript: 'failed', python: 'not-found' });
    expectScore(result, '1/3', ['not-found', misfit, 'passed']);
    const [misspelled, otherSignature] = partsOf(result);
    expect(misspelled.message).to.include('subtract').and.include('The nearest name is subtrat.');
    if (misfit === 'not-found')
      expect(otherSignature.message).to.match(/twice\((int|a), (int|b)|twice\(int a/);
  });

  it('gives an ordinary verdict, and valid reports, for the bytes 0xFF and NUL', async () => {
    const result = await gradeCases(calc, [
      { script: 'Calc.printBytes()', stdout: 'ab' },
      call('Calc.complain', ['a\0b\uffff\ud800'], null),
      call('Calc.printBytes', [], null),
    ]);
    expectScore(result, '1/3', ['failed', 'error', 'passed']);
    expect(partsOf(result)[0].actual).to.include('a\ufffd\0b');
    for (const report of everyReport(result)) {
      expect(report).not.to.include('\0');
      expect(report.isWellFormed()).to.equal(true);
    }
  });
});

describe('A promise in TypeScript', () => {
  it('is charged to its own part when it rejects, never settles, or rejects later', async () => {
    const source = `
      const fail = async () => { throw new Error('no luck'); };
      export const add = async (a, b) => a + b;
      export const rejects = () => fail();
      export const rejectsWithText = () => Promise.reject('no luck');
      export const never = () => new Promise(() => {});
      export function forgetsAwait() { fail(); return 5; }
      export function rejectsLater() { setTimeout(fail, 30); return 5; }
      export function throwsLater() { setTimeout(() => { throw new Error('no luck'); }, 0); return 5; }
      export const waits = () => new Promise((resolve) => setTimeout(resolve, 100, 5));`;
    const faulty = [
      'rejects',
      'rejectsWithText',
      'never',
      'forgetsAwait',
      'rejectsLater',
      'throwsLater',
    ];
    const result = await gradeCases(
      { 'Calc.ts': source },
      faulty.flatMap((name) => [call(`Calc.${name}`, [], 5), call('Calc.waits', [], 5)]),
    );
    const charged = ['error', 'error', 'timeout', 'error', 'error', 'error'];
    expectScore(
      result,
      '6/12',
      charged.flatMap((status) => [status, 'passed']),
    );
    expect(onScreen(result)).to.include('no luck');
    expect(partsOf(result)[8].call).to.equal('Calc.rejectsLater()');
  });
});

describe('A coroutine in Python', () => {
  needs('python');
  it('is charged to its own part when it raises or never ends', async () => {
    const source = `
      import asyncio
      async def raises(): raise ValueError("no luck")
      async def never(): await asyncio.wait_for(asyncio.Event().wait(), 30)
      async def waits():
          await asyncio.sleep(0.05)
          return 5`;
    const waits = call('Calc.waits', [], 5);
    const result = await gradeCases({ 'calc.py': source }, [
      call('Calc.raises', [], 5),
      waits,
      call('Calc.never', [], 5, { limits: { seconds: 0.5 } }),
      waits,
    ]);
    expectScore(result, '2/4', ['error', 'passed', 'timeout', 'passed']);
  });
});
