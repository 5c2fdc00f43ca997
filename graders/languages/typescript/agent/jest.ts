// Runs the exercise's own jest in this process. It gives each run a new context and new modules.
// The adapter is its transformer, its resolver, and a wrapper around jest-circus.

import { createRequire, isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { type Context, Script } from 'node:vm';
import { isFault, type ModuleFile, NO_TIMEOUT, RESOLVER_FILE } from '../program';
import * as chance from './chance';
import * as environment from './environment';
import * as loop from './event-loop';
import * as exchange from './exchange';
import * as exits from './exits';
import { SCRIPT_PREFIX } from './failures';
import * as streams from './input-streams';
import * as keyboard from './keyboard';
import * as graph from './module-graph';
import { loader } from './node-loader';
import * as output from './output';
import * as packages from './packages';
import { type Callable, isObject, world } from './realm';
import { fileAt, lay, type Runner, SCRATCH, setUpFiles, sourceOf, unaliased } from './runner';
import { type Failure, failureOf } from './runner-failures';
import * as shared from './shared-state';
import { folder, program } from './submission';
import type { Declared } from './test-ids';
import * as timers from './timers';
import { Trial } from './trial';

/** A test or a block, as jest-circus has it. */
interface Entry {
  name: string;
  mode?: 'skip' | 'only' | 'todo';
  children?: Entry[];
  hooks?: unknown[];
  status?: string;
  timeout?: number;
  errors: unknown[];
}

interface State {
  rootDescribeBlock: Entry;
  hasFocusedTests: boolean;
  testTimeout: number;
  unhandledErrors: unknown[];
}

interface Environment {
  global: typeof globalThis;
  getVmContext(): Context;
  handleTestEvent?(event: { name: string; test: Entry; hook: Entry }, state: State): void;
}

interface Resolving {
  basedir: string;
  conditions?: string[];
  defaultResolver(specifier: string, options: object): string;
}

/** The name of the global through which jest, and the code that it runs, reach the adapter. */
const BRIDGE = '__katabookJest';
/** Node's modules that the agent adapts. jest hands them to every run as they are. */
const ADAPTED = ['fs', 'readline', 'timers', 'crypto'];
const EQUALITIES = [
  'toBe',
  'toEqual',
  'toStrictEqual',
  'strictEqual',
  'deepStrictEqual',
  'deepEqual',
  '==',
];

const scripts = new Map<ModuleFile, Script>();
const resolvedInPackages = new Map<string, string>();
let runCLI: (
  argv: object,
  projects: string[],
) => Promise<{ results: { testResults: { failureMessage?: string }[] } }>;
let circus: Callable;
let trial: Trial | undefined;

export const jest: Runner = {
  async start() {
    for (const part of [chance, streams, exits, timers, environment, loop]) part.install();
    environment.setArguments();
    const entry = createRequire(join(program.packages as string, RESOLVER_FILE)).resolve('jest');
    ({ runCLI } = loader.load(entry) as { runCLI: typeof runCLI });
    const runner = loader.load(createRequire(entry).resolve('jest-circus/runner'));
    circus = (Reflect.get(runner, 'default') ?? runner) as Callable;
    Reflect.set(world, BRIDGE, {
      transform: { process: transform },
      resolver: resolve,
      testRunner,
    });
    // jest loads most of itself during its first run.
    await runFile(lay(`${SCRATCH}/first.js`, 'test("", () => expect(1).toBe(1));'));
    ADAPTED.forEach(environment.load);
    shared.watchModule('process', process);
    shared.watchGlobals(['console']);
  },

  async run(job, tell) {
    for (const part of [keyboard, streams, exits]) part.reset();
    const current = (trial = new Trial(job, tell));
    void loop.untilAnswered();
    const complaint = await runFile(join(folder, job.file));
    if (!current.reply && complaint) throw new Error(complaint);
    return current.reply;
  },

  async isReusable() {
    // A run that was cut short still holds its listeners.
    if (exchange.isStopped) return false;
    timers.reset();
    return (await loop.windDown()) && shared.isUnchanged();
  },
};

/** Gives jest's own account of what failed. */
async function runFile(filename: string): Promise<string | undefined> {
  const plugIn = (name: string): string =>
    lay(`${SCRATCH}/${name}.cjs`, `module.exports = globalThis.${BRIDGE}.${name};`);
  const config = {
    rootDir: folder,
    testRegex: '.',
    moduleFileExtensions: ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts', 'json', 'node'],
    transform: { '\\.[cm]?[jt]s$': plugIn('transform') },
    resolver: plugIn('resolver'),
    testRunner: plugIn('testRunner'),
    cacheDirectory: join(folder, SCRATCH, 'cache'),
    haste: { forceNodeFilesystemAPI: true },
    setupFilesAfterEnv: trial ? setUpFiles() : [],
    reporters: [],
  };
  const flags = { runInBand: true, runTestsByPath: true, ci: true, cache: false, watchman: false };
  const { results } = await runCLI({ ...flags, _: [filename], config: JSON.stringify(config) }, [
    folder,
  ]);
  return results.testResults[0]?.failureMessage;
}

/** jest would write the code into its cache, so it gets only a call. */
function transform(text: string, filename: string): { code: string } {
  const call = `${BRIDGE}(${JSON.stringify(filename)}, module, require, jest);`;
  return { code: fileAt(filename) ? call : text };
}

function resolve(written: string, options: Resolving): string {
  const { basedir, defaultResolver } = options;
  if (isBuiltin(written)) return defaultResolver(written, options);
  if (packages.holds(basedir)) return resolveInPackages(written, options);
  const importer = program.files.find((file) => dirname(graph.pathOf(file)) === basedir);
  const specifier = importer ? unaliased(importer, written) : written;
  const source = importer && sourceOf(importer, specifier);
  if (source) return graph.pathOf(source);
  const isPackage = /^[@\w][^:]*$/.test(specifier);
  const other = importer && !isPackage && graph.resolve(importer, specifier);
  if (typeof other === 'string') return other;
  return defaultResolver(
    specifier,
    isPackage ? { ...options, basedir: program.packages } : options,
  );
}

/** Each run loads jest's matchers anew, and finding their files would take a third of its time. */
function resolveInPackages(specifier: string, options: Resolving): string {
  const key = [specifier, options.basedir, options.conditions].join('\0');
  const found = resolvedInPackages.get(key) ?? options.defaultResolver(specifier, options);
  if (packages.holds(found)) resolvedInPackages.set(key, found);
  return found;
}

async function testRunner(...args: [object, object, Environment]): Promise<unknown> {
  const [current, tests] = [trial, args[2]];
  if (!current) return circus(...args);
  const { global } = tests;
  Object.assign(global, { console: output.currentConsole() });
  Object.assign(global.process, { exit: Reflect.get(process, 'exit') });
  global.Math.random = () => world.Math.random();
  const value = (
    filename: string,
    module: NodeJS.Module,
    load: NodeJS.Require,
    api: unknown,
  ): void => {
    const { matchers } = Reflect.get(global, Symbol.for('$$jest-matchers-object'));
    const file = fileAt(filename) as ModuleFile;
    current.begin(file, { global, expect: Reflect.get(global, 'expect'), matchers: [matchers] });
    evaluate(current, tests.getVmContext(), file, [module, load, api]);
  };
  Object.defineProperty(global, BRIDGE, { value });
  tests.handleTestEvent = handlerFor(current);
  try {
    return await circus(...args);
  } catch (error) {
    if (current.hasBegun) current.failToLoad(failureOf(error));
    throw error;
  }
}

function evaluate(
  { hooks }: Trial,
  context: Context,
  file: ModuleFile,
  [module, load, api]: [NodeJS.Module, NodeJS.Require, unknown],
): void {
  const { compiled } = file;
  if (isFault(compiled)) return void (module.exports = hooks.unavailable(compiled));
  const script =
    scripts.get(file) ?? new Script(compiled.code, { filename: SCRIPT_PREFIX + file.path });
  scripts.set(file, script);
  const require = (specifier: string): unknown => {
    // This has the module watched for changes, which would outlast the run.
    if (isBuiltin(specifier) && !/^(node:)?(process|module)$/.test(specifier))
      environment.load(specifier);
    try {
      return load(specifier);
    } catch (error) {
      // Trying a package and doing without it is an honest use of `require`.
      const mayWait = file.isSuite || compiled.imports.includes(specifier);
      if (!mayWait || graph.resolve(file, specifier)) throw error;
      return hooks.unavailable(graph.missing(file, specifier));
    }
  };
  const filename = graph.pathOf(file);
  const meta = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
  const run = script.runInContext(context) as Callable;
  run(
    { ...hooks, meta },
    module.exports,
    Object.assign(require, load, { main: load.main }),
    module,
    filename,
    meta.dirname,
    api,
  );
}

function handlerFor(current: Trial): Environment['handleTestEvent'] {
  let chosen: Entry | undefined;
  let limit = 0;
  let stopClock = (): void => {};
  return ({ name, test, hook }, state) => {
    if (name === 'run_start') {
      const root = state.rootDescribeBlock;
      chosen = current.choose(testsIn(root, [], false))?.test;
      keepOnly(root, chosen);
      if (!chosen) root.hooks = [];
      limit = chosen?.timeout ?? state.testTimeout;
      // jest's own timers would count time spent waiting for a busy machine.
      if (chosen) chosen.timeout = NO_TIMEOUT;
      // Its complaints so far are about other blocks, such as one that broke off with only hooks.
      Object.assign(state, { hasFocusedTests: false, unhandledErrors: [] });
    } else if (name === 'hook_start') hook.timeout = NO_TIMEOUT;
    else if (name === 'test_fn_start') stopClock = current.startClock(limit, 'waits');
    else if (name === 'test_fn_success' && test === chosen) stopClock();
    else if (name === 'run_finish' && chosen) {
      const errors = [...chosen.errors, ...state.unhandledErrors];
      current.finish({
        hasRun: chosen.status === 'done',
        ...(errors.length > 0 && { failure: failureIn(errors[0]) }),
      });
    }
  };
}

function testsIn(block: Entry, outer: string[], isOff: boolean): (Declared & { test: Entry })[] {
  return [...(block.children ?? [])].flatMap((entry) => {
    const titles = [...outer, entry.name];
    // It is only a title, so nothing could switch it on.
    if (entry.mode === 'todo') return [];
    const isSkipped = isOff || entry.mode === 'skip';
    return entry.children ? testsIn(entry, titles, isSkipped) : { titles, isSkipped, test: entry };
  });
}

function keepOnly(entry: Entry, test: Entry | undefined): boolean {
  if (!entry.children) return entry === test;
  entry.children = entry.children.filter((child) => keepOnly(child, test));
  return entry.children.length > 0;
}

/** jest pairs what was thrown with an error that has the place of the test. */
function failureIn(found: unknown): Failure {
  const [thrown, place] = Array.isArray(found) ? (found as unknown[]) : [found];
  const error = thrown ?? place;
  const failure = { stack: failureOf(place).stack, ...failureOf(error) };
  if (!isObject(error)) return failure;
  const { matcherResult = error } = error as { matcherResult?: object };
  const { name, operator, pass, expected, actual } = matcherResult as Record<string, unknown>;
  const isAssertion =
    'matcherResult' in error || name === 'AssertionError' || /^expect[.(]/.test(failure.message);
  if (pass || !EQUALITIES.includes(String(operator ?? name))) return { ...failure, isAssertion };
  const show = (value: unknown): string => inspect(value, { depth: 6, customInspect: false });
  const isPlain = show(expected) !== show(actual) && !show(expected).includes('asymmetricMatcher');
  if (!isPlain) return { ...failure, isAssertion };
  // The rest of jest's message is the two values.
  const message = operator ? failure.message : (failure.message.split('\n')[0] as string);
  return { ...failure, isAssertion, message, expected: show(expected), actual: show(actual) };
}
