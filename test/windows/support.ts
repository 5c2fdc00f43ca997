// The files named *.windows.ts run on Windows, or under Wine: see wine.test.ts.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { REPOSITORY } from '../support/files';

export function sample(name: string): Record<string, string> {
  return { [name]: readFileSync(join(REPOSITORY, 'test', 'data', 'windows', name), 'utf8') };
}

/** The command, in a process of its own. */
export function startKatabook(args: string[], env: Record<string, string> = {}) {
  const [register, main] = ['scripts/register.js', 'graders/cli/main.ts'];
  const child = spawn(process.execPath, ['-r', `./${register}`, main, ...args], {
    cwd: REPOSITORY,
    env: { ...process.env, ...env },
  });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  return { child, printed, ended: once(child, 'close') };
}

export async function until(holds: () => unknown, seconds = 60) {
  for (let waited = 0; !holds(); waited += 0.1) {
    if (waited > seconds) throw new Error(`It never came true: ${holds}`);
    await sleep(100);
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** As Excel does, Python opens a file so that others can read it, but not replace it. */
export async function whileHeldOpen<T>(path: string, work: () => Promise<T>): Promise<T> {
  const script = 'import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()';
  const holder = spawn((await findInterpreter()).executable, ['-c', script, path]);
  await once(holder.stdout, 'data');
  try {
    return await work();
  } finally {
    holder.stdin.end();
    await once(holder, 'exit');
  }
}

/** The README's class earns what it does on Linux. */
export function expectChessGradebook(results: string) {
  const gradebook = readFileSync(join(results, 'gradebook.csv'), 'utf8');
  const scores = [...gradebook.matchAll(/Section A,(.*)/g)].map(([, score]) => Number(score));
  expect(scores, gradebook).to.eql([100, 86.5, 84, 52, 100, 100, 85]);
}
