// Drives mocha itself: its interface declares the tests, and its runner runs one with its hooks.

import type Mocha from 'mocha';
import type { Callable } from './realm';

export interface MochaCore {
  Context: new () => Mocha.Context;
  Runner: typeof Mocha.Runner;
  Suite: new (title: string, context: Mocha.Context, isRoot: boolean) => Mocha.Suite;
  bddInterface(root: Mocha.Suite): void;
}

export type Verdict = 'passed' | 'skipped' | { error: unknown };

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
  file: string,
  runBlock: BlockRunner,
): { root: Mocha.Suite; declarers: Record<string, unknown> } {
  const root = new core.Suite('', new core.Context(), true);
  const bdd = {} as Record<string, Callable> & Record<'describe' | 'xdescribe' | 'it', Callable>;
  core.bddInterface(root);
  root.emit('pre-require', bdd, file, { options: {} });

  const watched = (declare: Callable): Callable => {
    return (title, body) => {
      if (typeof body !== 'function') return declare(title, body);
      return declare(title, function (this: Mocha.Suite) {
        runBlock(this, () => body.call(this));
      });
    };
  };
  const [describe, skip] = [watched(bdd.describe), watched(bdd.xdescribe)];
  // A forgotten `.only` must not shrink the rubric.
  Object.assign(describe, { only: describe, skip });
  Object.assign(bdd.it, { only: bdd.it });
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
  runner.on('pass', () => verdict === 'skipped' && (verdict = 'passed'));
  runner.on('fail', (_, error) => typeof verdict === 'string' && (verdict = { error }));
  // The supervisor owns time, and a second try would not start from fresh state.
  const pin = (runnable: Mocha.Runnable): object =>
    Object.assign(runnable, { timeout: () => 0, resetTimeout: () => {}, retries: () => 0 });
  runner.on('test', pin).on('hook', pin);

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
