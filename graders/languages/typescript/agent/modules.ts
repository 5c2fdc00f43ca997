// Runs the submission's files as modules of Node's CommonJS loader, from the code that the build
// made of them. A reset empties Node's cache of modules, and keeps the compiled code.

import Module, { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { type Compiled, type Hooks, isFault, type ModuleFile } from '../program';
import { Unwind } from './exchange';
import type { Instance } from './exports';
import * as failures from './failures';
import * as guards from './guards';
import * as graph from './module-graph';
import { loader } from './node-loader';
import { type Callable, pristine, provide, world } from './realm';
import * as statements from './statements';
import { program } from './submission';

const functions = new Map<Compiled, Callable>();
const instances = new WeakMap<object, Instance>();
/** Imported from within a cycle, and due to run once the files that they import have finished. */
let postponed: ModuleFile[] = [];
export let main: Instance | undefined;
/** What was last thrown out of a file, which the files that import that one throw in their turn. */
let latest: Instance | undefined;

let hooksFor: (instance: Instance, compiled: Compiled, scope: statements.Scope) => Hooks;

/** The hooks are passed in, because they load files in their turn. */
export function install(makeHooks: typeof hooksFor): void {
  hooksFor = makeHooks;
  provide(process, 'mainModule', () => main?.module);
  for (const [name, path] of program.shared) {
    const file = program.files.find((candidate) => candidate.path === path) as ModuleFile;
    Object.defineProperty(world, name, {
      get: () => guards.use(need(file).bindings.get(name)?.[1]()),
      set: (value) => need(file).bindings.get(name)?.[2](value),
      configurable: true,
    });
  }
}

export function reset(): void {
  loader.forget();
  postponed = [];
  main = latest = undefined;
}

/** Loads a file, unless it has been. The instance says whether that failed. */
export function load(file: ModuleFile, importer?: ModuleFile): Instance {
  const known = cached(file);
  if (known) return known;
  const instance = create(file, importer);
  const scope = scopeOf(file);
  try {
    const running = execute(instance, scope);
    if (awaits(file)) (running as Promise<void>).catch((error) => fail(instance, error));
  } catch (error) {
    fail(instance, error);
  }
  finish(instance, scope);
  // With no guard, this has ended the request.
  if (instance.thrown?.error instanceof Unwind && scope.mode !== 'guarded')
    throw instance.thrown.error;
  return instance;
}

/** For a use of the file, which no `catch` can excuse. */
export function need(file: ModuleFile): Instance {
  const instance = load(file);
  if (instance.failure) guards.raise(instance.failure);
  return instance;
}

/** As in Node, the importer meets what the file throws, and may try again. */
export function requireFile(file: ModuleFile, importer: ModuleFile): Instance {
  const instance = load(file, importer);
  const { thrown, failure } = instance;
  if (thrown && !(thrown.error instanceof Unwind)) {
    delete loader.cache[graph.pathOf(file)];
    const siblings = cached(importer)?.module.children;
    if (siblings?.at(-1) === instance.module) siblings.pop();
    latest = instance;
    throw thrown.error;
  }
  return failure ? guards.raise(failure) : instance;
}

/** Where a top-level await is among a file's imports, runs them in the order of ES modules, since `load` cannot wait. */
export async function preload(file: ModuleFile): Promise<void> {
  const order = graph.reachedFrom(file);
  const loadingOf = (files: ModuleFile[]): Promise<void>[] =>
    files.flatMap((other) => cached(other)?.loading ?? []);
  const due = order.filter((other) => !cached(other));
  // These are in the cache from the start, so that no cycle runs one too early.
  const waiting = new Map<ModuleFile, Instance>();
  for (const other of due) {
    if (awaits(other) || graph.importsOf(other).some((one) => waiting.has(one)))
      waiting.set(other, create(other));
  }
  for (const other of waiting.size > 0 ? due : []) {
    const instance = waiting.get(other);
    if (instance) instance.loading = start(instance, loadingOf(graph.importsOf(other)));
    else if (load(other).thrown && guards.modes[other.origin] !== 'guarded') break;
  }
  for (const [other, { loading }] of waiting)
    if (!loading) delete loader.cache[graph.pathOf(other)];
  await Promise.all(loadingOf(order));
}

/** Rejects with what the program throws. */
export async function runMain(file: ModuleFile): Promise<void> {
  if (isFault(file.compiled)) guards.raise(file.compiled);
  const instance = (main = create(file, null));
  const scope: statements.Scope = { file, mode: 'plain' };
  const run = async (): Promise<void> => {
    const running = execute(instance, scope);
    if (awaits(file)) await running;
    finish(instance, scope);
  };
  await preload(file);
  // As in Node, the program's first `nextTick` callbacks come before its first promises.
  await new Promise((resolve) => pristine.setImmediate(() => resolve(run())));
}

/**
 * True if the file will run later, once the files that it imports have finished. Whether a cycle
 * loads in Node depends on where it is entered, and the student cannot choose where a case enters.
 */
export function postponeIfInCycle(file: ModuleFile): boolean {
  const extendsImport = !isFault(file.compiled) && /\bextends import_/.test(file.compiled.code);
  if (main?.file.origin === 'student' && !extendsImport) return false;
  const mustWait = !cached(file) && isInCycle(file);
  if (mustWait) postponed.push(file);
  return mustWait;
}

async function start(instance: Instance, after: Promise<void>[]): Promise<void> {
  const scope = scopeOf(instance.file);
  if (after.length > 0) await Promise.all(after);
  try {
    const running = execute(instance, scope);
    if (awaits(instance.file)) await running;
  } catch (error) {
    fail(instance, error);
  }
  finish(instance, scope);
}

/** Whether it imports a file that is still loading, whose classes it might find undefined. */
function isInCycle(file: ModuleFile): boolean {
  return graph.reachedFrom(file).some((other) => cached(other)?.module.loaded === false);
}

/** A test may have deleted the file from `require.cache`, or put a mock there. */
function cached(file: ModuleFile): Instance | undefined {
  const module = loader.cache[graph.pathOf(file)];
  if (!module) return undefined;
  const mock = { file: { ...file, exportsNothing: false }, module, bindings: new Map() };
  return instances.get(module) ?? mock;
}

/** The main program has a null importer. */
function create(file: ModuleFile, importer?: ModuleFile | null): Instance {
  const filename = graph.pathOf(file);
  const parent = importer && cached(importer)?.module;
  const module =
    importer === null
      ? new Module('.', null as never)
      : new Module(filename, parent ?? new Module(''));
  Object.assign(module, { filename, path: dirname(filename), paths: new pristine.Array() });
  const instance = { file, module, bindings: new Map() };
  instances.set(module, instance);
  loader.cache[filename] = module;
  return instance;
}

function scopeOf(file: ModuleFile): statements.Scope {
  return { file, mode: guards.modes[file.origin] };
}

function fail(instance: Instance, error: unknown): void {
  const lead = `While it was being imported, ${instance.file.shownAs} threw`;
  const origin = latest?.thrown && latest.thrown.error === error ? latest : undefined;
  instance.thrown = { error };
  instance.failure = origin ? origin.failure : failures.uncaught(error, lead);
}

function finish(instance: Instance, scope: statements.Scope): void {
  scope.isOver = instance.module.loaded = true;
  instance.failure = scope.failure ?? instance.failure;
  const due = postponed.filter((file) => !isInCycle(file));
  postponed = postponed.filter((file) => !due.includes(file));
  for (const file of due) load(file);
}

function execute(instance: Instance, scope: statements.Scope): unknown {
  const { module, file } = instance;
  const { compiled } = file;
  if (isFault(compiled)) return (scope.failure = compiled);
  let run = functions.get(compiled);
  if (!run) {
    const script = new Script(compiled.code, { filename: failures.SCRIPT_PREFIX + file.path });
    functions.set(compiled, (run = script.runInThisContext() as Callable));
  }
  const { filename, exports } = module;
  const hooks = hooksFor(instance, compiled, scope);
  const args = [hooks, exports, createRequire(filename), module, filename, dirname(filename)];
  return statements.enter(scope, () => run(...args));
}

export function awaits({ compiled }: ModuleFile): boolean {
  return !isFault(compiled) && compiled.awaits;
}
