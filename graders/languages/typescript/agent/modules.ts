import Module, { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { Fault } from '../../../runtime/protocol/messages';
import { type Compiled, type Hooks, isFault } from '../program';
import type { ModuleFile, Program, Yield } from '../program';
import type { Counters } from './counters';
import { Unwind } from './exchange';
import type { Instance } from './exports';
import { type Failures, SCRIPT_PREFIX } from './failures';
import type { Guards } from './guards';
import { Imports } from './imports';
import type { Libraries } from './libraries';
import { missingMethod } from './members';
import { ModuleGraph } from './module-graph';
import { loader } from './node-loader';
import { type Callable, pristine, provide, world } from './realm';
import type { Mode, Scope, Statements } from './statements';

/**
 * Runs the submission's files as modules of Node's CommonJS loader, from the code that the build
 * made of them. A reset empties Node's cache of modules, and keeps the compiled code.
 */
export class Modules {
  private readonly functions = new Map<Compiled, Callable>();
  private readonly graph: ModuleGraph;
  private readonly imports: Imports;
  private readonly instances = new WeakMap<object, Instance>();
  /** Imported from within a cycle, and due to run once the files that they import have finished. */
  private postponed: ModuleFile[] = [];
  private main?: Instance;
  /** What was last thrown out of a file, which the files that import that one throw in their turn. */
  private latest?: Instance;

  constructor(
    readonly program: Program,
    folder: string,
    private readonly statements: Statements,
    private readonly guards: Guards,
    private readonly failures: Failures,
    private readonly libraries: Libraries,
    private readonly counters?: Counters,
  ) {
    this.graph = new ModuleGraph(program, libraries, folder);
    this.imports = new Imports(this, this.graph, guards, failures, libraries);
    provide(process, 'mainModule', () => this.main?.module);
    for (const [name, path] of program.shared) {
      const file = program.files.find((candidate) => candidate.path === path) as ModuleFile;
      Object.defineProperty(world, name, {
        get: () => guards.use(this.need(file).bindings.get(name)?.[1]()),
        set: (value) => this.need(file).bindings.get(name)?.[2](value),
        configurable: true,
      });
    }
  }

  reset(): void {
    loader.forget();
    this.postponed = [];
    this.main = this.latest = undefined;
  }

  /** Loads a file, unless it has been. The instance says whether that failed. */
  load(file: ModuleFile, importer?: ModuleFile): Instance {
    const known = this.cached(file);
    if (known) return known;
    const instance = this.create(file, importer);
    const scope = this.scopeOf(file);
    try {
      const running = this.execute(instance, scope);
      if (awaits(file)) (running as Promise<void>).catch((error) => this.fail(instance, error));
    } catch (error) {
      this.fail(instance, error);
    }
    this.finish(instance, scope);
    // With no guard, this has ended the request.
    if (instance.thrown?.error instanceof Unwind && scope.mode !== 'guarded')
      throw instance.thrown.error;
    return instance;
  }

  /** For a use of the file, which no `catch` can excuse. */
  need(file: ModuleFile): Instance {
    const instance = this.load(file);
    if (instance.failure) this.guards.raise(instance.failure);
    return instance;
  }

  /** As in Node, the importer meets what the file throws, and may try again. */
  require(file: ModuleFile, importer: ModuleFile): Instance {
    const instance = this.load(file, importer);
    const { thrown, failure } = instance;
    if (thrown && !(thrown.error instanceof Unwind)) {
      delete loader.cache[this.graph.pathOf(file)];
      const siblings = this.cached(importer)?.module.children;
      if (siblings?.at(-1) === instance.module) siblings.pop();
      this.latest = instance;
      throw thrown.error;
    }
    return failure ? this.guards.raise(failure) : instance;
  }

  /** Where a top-level await is among a file's imports, runs them in the order of ES modules, since `load` cannot wait. */
  async preload(file: ModuleFile): Promise<void> {
    const order = this.graph.reachedFrom(file);
    const loadingOf = (files: ModuleFile[]): Promise<void>[] =>
      files.flatMap((other) => this.cached(other)?.loading ?? []);
    const due = order.filter((other) => !this.cached(other));
    // These are in the cache from the start, so that no cycle runs one too early.
    const waiting = new Map<ModuleFile, Instance>();
    for (const other of due) {
      const imports = this.graph.importsOf(other);
      if (awaits(other) || imports.some((one) => waiting.has(one)))
        waiting.set(other, this.create(other));
    }
    for (const other of waiting.size > 0 ? due : []) {
      const instance = waiting.get(other);
      if (instance) instance.loading = this.start(instance, loadingOf(this.graph.importsOf(other)));
      else if (this.load(other).thrown && this.guards.modes[other.origin] !== 'guarded') break;
    }
    for (const [other, { loading }] of waiting)
      if (!loading) delete loader.cache[this.graph.pathOf(other)];
    await Promise.all(loadingOf(order));
  }

  /** Rejects with what the program throws. */
  async runMain(file: ModuleFile): Promise<void> {
    if (isFault(file.compiled)) this.guards.raise(file.compiled);
    const main = (this.main = this.create(file, null));
    const scope = this.scopeOf(file, 'plain');
    const run = async (): Promise<void> => {
      const running = this.execute(main, scope);
      if (awaits(file)) await running;
      this.finish(main, scope);
    };
    await this.preload(file);
    // As in Node, the program's first `nextTick` callbacks come before its first promises.
    await new Promise((resolve) => pristine.setImmediate(() => resolve(run())));
  }

  /**
   * True if the file will run later, once the files that it imports have finished. Whether a cycle
   * loads in Node depends on where it is entered, and the student cannot choose where a case enters.
   */
  postponeIfInCycle(file: ModuleFile): boolean {
    const extendsImport = !isFault(file.compiled) && /\bextends import_/.test(file.compiled.code);
    if (this.main?.file.origin === 'student' && !extendsImport) return false;
    const mustWait = !this.cached(file) && this.isInCycle(file);
    if (mustWait) this.postponed.push(file);
    return mustWait;
  }

  private async start(instance: Instance, after: Promise<void>[]): Promise<void> {
    const scope = this.scopeOf(instance.file);
    if (after.length > 0) await Promise.all(after);
    try {
      const running = this.execute(instance, scope);
      if (awaits(instance.file)) await running;
    } catch (error) {
      this.fail(instance, error);
    }
    this.finish(instance, scope);
  }

  /** Whether it imports a file that is still loading, whose classes it might find undefined. */
  private isInCycle(file: ModuleFile): boolean {
    return this.graph
      .reachedFrom(file)
      .some((other) => this.cached(other)?.module.loaded === false);
  }

  /** A test may have deleted the file from `require.cache`, or put a mock there. */
  private cached(file: ModuleFile): Instance | undefined {
    const module = loader.cache[this.graph.pathOf(file)];
    if (!module) return undefined;
    const mock = { file: { ...file, exportsNothing: false }, module, bindings: new Map() };
    return this.instances.get(module) ?? mock;
  }

  /** The main program has a null importer. */
  private create(file: ModuleFile, importer?: ModuleFile | null): Instance {
    const filename = this.graph.pathOf(file);
    const parent = importer && this.cached(importer)?.module;
    const module =
      importer === null
        ? new Module('.', null as never)
        : new Module(filename, parent ?? new Module(''));
    Object.assign(module, { filename, path: dirname(filename), paths: new pristine.Array() });
    const instance = { file, module, bindings: new Map() };
    this.instances.set(module, instance);
    loader.cache[filename] = module;
    return instance;
  }

  private scopeOf(file: ModuleFile, mode: Mode = this.guards.modes[file.origin]): Scope {
    return { file, mode };
  }

  private fail(instance: Instance, error: unknown): void {
    const { latest } = this;
    const lead = `While it was being imported, ${instance.file.shownAs} threw`;
    const isPassedOn = latest?.thrown && latest.thrown.error === error;
    instance.thrown = { error };
    instance.failure = isPassedOn ? latest.failure : this.failures.uncaught(error, lead);
  }

  private finish(instance: Instance, scope: Scope): void {
    scope.isOver = instance.module.loaded = true;
    instance.failure = scope.failure ?? instance.failure;
    const due = this.postponed.filter((file) => !this.isInCycle(file));
    this.postponed = this.postponed.filter((file) => !due.includes(file));
    for (const file of due) this.load(file);
  }

  private execute(instance: Instance, scope: Scope): unknown {
    const { module, file } = instance;
    const { compiled } = file;
    if (isFault(compiled)) return (scope.failure = compiled);
    let run = this.functions.get(compiled);
    if (!run) {
      const script = new Script(compiled.code, { filename: SCRIPT_PREFIX + file.path });
      this.functions.set(compiled, (run = script.runInThisContext() as Callable));
    }
    const { filename, exports } = module;
    const hooks = this.hooksFor(instance, compiled, scope);
    const args = [hooks, exports, createRequire(filename), module, filename, dirname(filename)];
    return this.statements.enter(scope, () => run(...args));
  }

  private hooksFor(instance: Instance, compiled: Compiled, scope: Scope): Hooks {
    const { file, module } = instance;
    const { guards, counters, imports, statements } = this;
    const { filename } = module;
    const attempt = (code: () => unknown, yields: Yield): unknown =>
      file.isSuite ? guards.orPlaceholder(file, code, yields) : guards.attempt(code, yields);
    return {
      meta: {
        get url() {
          return pathToFileURL(filename).href;
        },
        filename,
        dirname: dirname(filename),
        main: instance === this.main,
        resolve: (specifier: string) => imports.urlOf(file, specifier),
      },
      reached: counters?.reached ?? new Uint8Array(this.program.counters ?? 0).fill(1),
      reach: (counter) => counters?.reach(counter),
      declare: (bindings) => {
        instance.bindings = new Map(Array.from(bindings, (binding) => [binding[0], binding]));
      },
      import: (specifier) => imports.import(file, specifier),
      importForEffect: (specifier) =>
        guards.attempt(() => imports.importForEffect(file, specifier), 'nothing') as object,
      importLater: (specifier) => imports.importLater(file, String(specifier)),
      require: (specifier, variable) => imports.requireInto(file, specifier, variable),
      broken: (index) => guards.raise(compiled.faults[index] as Fault),
      at: (line) => void (statements.current = { scope, line }),
      caught: () => guards.rethrowSignal(),
      excuse: (error) => void guards.excuse(error),
      use: (value) => guards.use(value),
      having: (object, method) => {
        const fault = missingMethod(object, method);
        return fault ? imports.raiseHere(fault) : object;
      },
      attempt,
      attemptLater: (code, yields) => guards.attemptLater(code, yields),
      attemptRequire: (specifier, code, yields) => {
        const fault = imports.obstacle(file, specifier);
        return fault ? guards.placeholder(fault, yields) : attempt(code, yields);
      },
    };
  }
}

function awaits({ compiled }: ModuleFile): boolean {
  return !isFault(compiled) && compiled.awaits;
}
