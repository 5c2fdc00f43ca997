import type { BuildOptions } from 'esbuild';
import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import type Mocha from 'mocha';
import type { BinaryFile } from '../../model/exercise';
import { checksApi, type ChecksContext, seededFastCheck } from './api';

export interface ChecksSpec {
  /** The file and what it imports from beside it, as CommonJS. */
  code: string;
  /** The file's absolute path, for `__dirname`. */
  path: string;
  shownAs: string;
  /** The title of the only top-level `describe` to run. */
  describe?: string;
  dataFiles: BinaryFile[];
}

export interface LoadedChecks {
  root: Mocha.Suite;
  tests: Mocha.Test[];
  usesOnly: boolean;
}

/** How a checks file is bundled with what it imports. */
export const BUNDLING = {
  bundle: true,
  write: false,
  platform: 'node',
  target: 'node20',
  // These come from the engine, so that a course needs no `node_modules`.
  external: ['katabook/checks', 'chai', 'mocha', 'fast-check'],
  tsconfigRaw: {},
  logLevel: 'silent',
} satisfies BuildOptions;

/** Evaluates the file anew, so that nothing it keeps at its top level passes between parts or students. */
export function loadChecks(spec: ChecksSpec, context: ChecksContext): LoadedChecks {
  const { Mocha: MochaClass } = require('mocha') as { Mocha: typeof Mocha };
  const mocha = new MochaClass({ ui: 'bdd', timeout: 0 });
  const bdd: Record<string, unknown> = {};
  mocha.suite.emit('pre-require', bdd, spec.path, mocha);

  const api = checksApi({ ...context, dataFiles: spec.dataFiles });
  const load = (name: string): unknown => {
    if (name === 'katabook/checks') return api;
    if (name === 'mocha') return bdd;
    if (name === 'fast-check') return seededFastCheck(context.seed);
    return name === 'chai' || isBuiltin(name) ? require(name) : requireUncached(name, spec.path);
  };
  const scope = {
    ...bdd,
    require: load,
    module: { exports: {} },
    exports: {},
    __filename: spec.path,
    __dirname: dirname(spec.path),
  };
  const body = `'use strict'; return (() => {${spec.code}\n})();`;
  new Function(...Object.keys(scope), body)(...Object.values(scope));

  const root = mocha.suite;
  const blocks =
    spec.describe === undefined
      ? [root]
      : root.suites.filter(({ title }) => title === spec.describe);
  const tests: Mocha.Test[] = [];
  for (const block of blocks) block.eachTest((test) => tests.push(test));
  return { root, tests, usesOnly: (root as unknown as { hasOnly(): boolean }).hasOnly() };
}

/**
 * Requires a path that is computed as the check runs. Bypassing the cache keeps state from passing
 * between parts.
 */
function requireUncached(name: string, from: string): unknown {
  const load = createRequire(from);
  const loaded = new Set(Object.keys(load.cache));
  try {
    return load(name);
  } finally {
    for (const path of Object.keys(load.cache)) if (!loaded.has(path)) delete load.cache[path];
  }
}

/** Runs one test with its hooks. It rejects with whatever failed, and when the test did not run. */
export async function runTest(root: Mocha.Suite, test: Mocha.Test): Promise<void> {
  const { Runner } = require('mocha') as typeof Mocha;
  keepOnly(root, test);
  const runner = new Runner(root, { delay: false });
  const errors: unknown[] = [];
  let passed = false;
  runner.on('fail', (_, error) => errors.push(error));
  runner.on('pass', () => (passed = true));
  // The supervisor owns time, and a second try would not start from fresh state.
  const pin = (runnable: Mocha.Runnable): object =>
    Object.assign(runnable, { timeout: () => 0, retries: () => 0 });
  runner.on('test', pin).on('hook', pin);

  await new Promise((resolve) => runner.run(resolve));
  runner.dispose();
  if (errors.length > 0) throw errors[0];
  if (!passed)
    throw new Error('This test skipped itself, and a test that does not run earns nothing.');
}

function keepOnly(suite: Mocha.Suite, test: Mocha.Test): boolean {
  suite.tests = suite.tests.filter((candidate) => candidate === test);
  suite.suites = suite.suites.filter((inner) => keepOnly(inner, test));
  return suite.tests.length + suite.suites.length > 0;
}
