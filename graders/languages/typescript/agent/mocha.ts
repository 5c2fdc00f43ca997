// Drives mocha itself: its interface declares the tests, and its runner runs one with its hooks.

import type Mocha from 'mocha';
import type { ModuleFile } from '../program';
import type { Callable } from './realm';

export interface MochaCore {
  Context: new () => Mocha.Context;
  Runner: typeof Mocha.Runner;
  Suite: new (title: string, context: Mocha.Context, isRoot: boolean) => Mocha.Suite;
  bddInterface(root: Mocha.Suite): void;
}

export type Verdict = 'passed' | 'skipped' | { error: unknown } | { exceededMs: number };

/** Below this, noise would decide whether a test keeps its own time limit. */
const LEAST_MS = 100;
const { cpuUsage, uptime } = process;

/** Runs the body of a `describe`. */
export type BlockRunner = (block: Mocha.Suite, body: () => unknown) => void;

/** The names of mocha's other interface, and their equals in this one. */
const TDD = {
  suite: 'describe',
  test: 'it',
  suiteSetup: 'before',
  suiteTeardown: 'after',
  setup: 'beforeEach',
  teardown: 'afterEach',
};

/** The globals that a suite gets. */
export const DECLARERS = [
  ...Object.entries(TDD).flat(),
  'context',
  'specify',
  'xdescribe',
  'xcontext',
  'xit',
  'xspecify',
];

/** An empty suite, with the functions that fill it. */
export function openSuite(
  core: MochaCore,
  { path, runsSkipped }: ModuleFile,
  runBlock: BlockRunner,
): { root: Mocha.Suite; declarers: Record<string, unknown> } {
  const root = new core.Suite('', new core.Context(), true);
  const bdd = {} as Record<string, Callable> & Record<'describe' | 'xdescribe' | 'it', Callable>;
  // Only a limit that the file sets itself counts.
  root.timeout(0);
  core.bddInterface(root);
  root.emit('pre-require', bdd, path, { options: {} });

  const watched = (declare: Callable): Callable => {
    return (title, body) => {
      if (typeof body !== 'function') return declare(title, body);
      return declare(title, function (this: Mocha.Suite) {
        runBlock(this, () => body.call(this));
      });
    };
  };
  const describe = watched(bdd.describe);
  const skip = runsSkipped ? describe : watched(bdd.xdescribe);
  if (runsSkipped) Object.assign(bdd, { xit: bdd.it, xspecify: bdd.it });
  // A forgotten `.only` must not shrink the rubric.
  Object.assign(describe, { only: describe, skip });
  Object.assign(bdd.it, { only: bdd.it }, runsSkipped && { skip: bdd.it });
  Object.assign(bdd, { describe, context: describe, xdescribe: skip, xcontext: skip });
  const aliases = Object.entries(TDD).map(([alias, name]) => [alias, bdd[name]]);
  const declarers = { ...bdd, ...Object.fromEntries(aliases) } as Record<string, unknown>;
  delete declarers.run;
  return { root, declarers };
}

export function testsOf(root: Mocha.Suite): Mocha.Test[] {
  const tests: Mocha.Test[] = [];
  root.eachTest((test) => tests.push(test));
  return tests;
}

export async function runAlone(
  core: MochaCore,
  root: Mocha.Suite,
  test: Mocha.Test,
): Promise<Verdict> {
  keepOnly(root, test);
  const runner = Object.assign(new core.Runner(root, { delay: false }), { fullStackTrace: true });
  let verdict: Verdict = 'skipped';
  let [limit, started, used] = [test.timeout(), uptime(), cpuUsage()];
  runner.on('pass', () => {
    // Time spent waiting for a busy machine does not count.
    const { user, system } = cpuUsage(used);
    const spent = Math.min((uptime() - started) * 1000, (user + system) / 1000);
    const isLate = limit > 0 && spent > Math.max(limit, LEAST_MS);
    if (verdict === 'skipped') verdict = isLate ? { exceededMs: limit } : 'passed';
  });
  runner.on('fail', (_, error) => typeof verdict === 'string' && (verdict = { error }));
  // Mocha's own timers would count that waiting.
  const untimed = (runnable: Mocha.Runnable): object =>
    Object.assign(runnable, { timeout: () => 0, resetTimeout: () => {} });
  runner.on('hook', untimed).on('test', (one: Mocha.Test) => {
    const { run } = one;
    Object.assign(untimed(one), {
      timeout: (ms?: unknown) => (typeof ms === 'number' && (limit = ms), 0),
      run(done: Mocha.Done) {
        [started, used] = [uptime(), cpuUsage()];
        run.call(one, done);
      },
    });
  });

  await new Promise((resolve) => runner.run(resolve));
  runner.dispose();
  // Mocha leaves listeners that would end the process on a late failure, which is the agent's job.
  process.removeAllListeners('uncaughtException').removeAllListeners('unhandledRejection');
  return verdict;
}

function keepOnly(suite: Mocha.Suite, test: Mocha.Test): boolean {
  suite.tests = suite.tests.filter((candidate) => candidate === test);
  suite.suites = suite.suites.filter((inner) => keepOnly(inner, test));
  return suite.tests.length + suite.suites.length > 0;
}
