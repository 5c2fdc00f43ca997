import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { Fault } from '../../../runtime/protocol/messages';
import { type Compiled, type Hooks, isFault } from '../program';
import type { ModuleFile, Program, Yield } from '../program';
import type { Counters } from './counters';
import type { Environment } from './environment';
import { Abandon, type Exchange, type Importing } from './exchange';
import type { Instance } from './exports';
import type { Failures } from './failures';
import type { Guards } from './guards';
import { Imports } from './imports';
import type { Libraries } from './libraries';
import { missingMethod } from './members';
import { ModuleGraph } from './module-graph';
import { type Callable, pristine, world } from './realm';

/** The submission's modules. A reset forgets their state and keeps their compiled code. */
export class Modules {
  private readonly functions = new Map<Compiled, Callable>();
  private readonly graph: ModuleGraph;
  private readonly imports: Imports;
  private readonly instances = new Map<ModuleFile, Instance>();
  /** Imported from within a cycle, and due to run once the files that they import have finished. */
  private postponed: ModuleFile[] = [];
  private main?: Instance;

  constructor(
    readonly program: Program,
    private readonly exchange: Exchange,
    private readonly environment: Environment,
    private readonly guards: Guards,
    private readonly failures: Failures,
    private readonly libraries: Libraries,
    private readonly counters: Counters,
  ) {
    const graph = (this.graph = new ModuleGraph(program, libraries, environment.folder));
    this.imports = new Imports(this, graph, exchange, environment, guards, failures, libraries);
    environment.createRequire = (location) =>
      this.imports.requireFor(graph.fileAt(String(location)));
    for (const [name, path] of program.shared) {
      const file = program.files.find((candidate) => candidate.path === path) as ModuleFile;
      Object.defineProperty(world, name, {
        get: () => this.need(file).bindings.get(name)?.[1](),
        set: (value) => this.need(file).bindings.get(name)?.[2](value),
        configurable: true,
      });
    }
  }

  reset(): void {
    this.instances.clear();
    this.postponed = [];
    this.main = undefined;
  }

  /** Loads a file as a library, unless it has been. The instance says whether that failed. */
  load(file: ModuleFile): Instance {
    const known = this.instances.get(file);
    if (known) return known;
    const instance = this.create(file);
    void this.importing(instance);
    return instance;
  }

  need(file: ModuleFile): Instance {
    const instance = this.load(file);
    if (instance.failure) this.exchange.raise(instance.failure);
    return instance;
  }

  /** Loads first whatever has a top-level await among a file and its imports, since `load` cannot wait. */
  async preload(file: ModuleFile, except?: ModuleFile): Promise<void> {
    for (const other of this.graph.reachedFrom(file)) {
      const awaits = !isFault(other.library) && other.library.awaits;
      if (awaits && other !== except && !this.instances.has(other)) {
        await this.importing(this.create(other));
      }
    }
  }

  /** Rejects with what the program throws. */
  async runMain(file: ModuleFile): Promise<void> {
    const version = file.main ?? file.library;
    if (isFault(version)) this.exchange.raise(version);
    const main = (this.main = this.create(file));
    Object.assign(process, { mainModule: main.module });
    await this.preload(file, file);
    // As in Node, the program's first `nextTick` callbacks come before its first promises.
    await new Promise((resolve) => pristine.setImmediate(() => resolve(this.start(main, version))));
  }

  get mainModule(): object | undefined {
    return this.main?.module;
  }

  /** True if the file will run later, once the files that it imports have finished. */
  postponeIfInCycle(file: ModuleFile): boolean {
    const mustWait = !this.instances.has(file) && this.isInCycle(file);
    if (mustWait) this.postponed.push(file);
    return mustWait;
  }

  /** A running test that loads a file which exports nothing wants to see what it does. */
  runIfScript(file: ModuleFile, importer: ModuleFile): void {
    const { main } = file;
    const isInTest = importer.isSuite && this.exchange.importing.length === 0;
    if (!isInTest || !file.exportsNothing || !main || this.instances.has(file)) return;
    if (isFault(main) || main.awaits) return;
    const instance = this.create(file);
    this.execute(instance, main);
    this.finish(instance);
  }

  /** The file at this place will be loaded again. */
  forget(place: string | symbol): void {
    for (const file of this.instances.keys())
      if (this.environment.place(file.path) === place) this.instances.delete(file);
  }

  /** Whether it imports a file that is still loading, whose classes it might find undefined. */
  private isInCycle(file: ModuleFile): boolean {
    return this.graph
      .reachedFrom(file)
      .some((other) => this.instances.get(other)?.module.loaded === false);
  }

  private async start(main: Instance, version: Compiled): Promise<void> {
    const running = this.execute(main, version);
    if (version.awaits) await running;
    this.finish(main);
  }

  private create(file: ModuleFile): Instance {
    const filename = this.environment.place(file.path);
    const module = Object.assign(new pristine.Object(), {
      exports: new pristine.Object(),
      loaded: false,
      filename,
      id: filename,
    });
    const instance = { file, module, bindings: new Map() };
    this.instances.set(file, instance);
    return instance;
  }

  /** It waits, and so returns early, only for a file with a top-level await. */
  private async importing(instance: Instance): Promise<void> {
    const { library, shownAs } = instance.file;
    const { importing } = this.exchange;
    const entry: Importing = { shownAs, failure: isFault(library) ? library : undefined };
    importing.push(entry);
    try {
      if (!isFault(library)) {
        const running = this.execute(instance, library);
        if (library.awaits) await running;
      }
    } catch (error) {
      entry.failure ??=
        error instanceof Abandon
          ? { status: 'error', message: error.message }
          : this.failures.uncaught(error, `While it was being imported, ${shownAs} threw`);
    }
    if (importing.includes(entry)) importing.splice(importing.indexOf(entry), 1);
    instance.failure = entry.failure;
    this.finish(instance);
  }

  private finish(instance: Instance): void {
    instance.module.loaded = true;
    const due = this.postponed.filter((file) => !this.isInCycle(file));
    this.postponed = this.postponed.filter((file) => !due.includes(file));
    for (const file of due) this.load(file);
  }

  private execute(instance: Instance, version: Compiled): unknown {
    let run = this.functions.get(version);
    if (!run) {
      const options = { filename: instance.file.path, lineOffset: version.lineOffset };
      this.failures.scripts.add(options.filename);
      run = new Script(version.code, options).runInThisContext() as Callable;
      this.functions.set(version, run);
    }
    const { module, file } = instance;
    const filename = this.environment.place(file.path);
    const require = this.imports.requireFor(file);
    const parent = instance === this.main ? null : (this.main?.module ?? new pristine.Object());
    Object.assign(module, { require, parent });
    const hooks = this.hooksFor(instance, version, filename);
    return run(hooks, module.exports, require, module, filename, dirname(filename));
  }

  private hooksFor(instance: Instance, version: Compiled, filename: string): Hooks {
    const { file } = instance;
    const { exchange, guards, counters, imports } = this;
    const attempt = (code: () => unknown, yields: Yield): unknown =>
      file.isSuite
        ? guards.orUnavailable(file.shownAs, code, yields)
        : guards.attempt(code, yields);
    return {
      meta: {
        get url() {
          return pathToFileURL(filename).href;
        },
        filename,
        dirname: dirname(filename),
        main: instance === this.main,
      },
      reached: counters.reached,
      reach: (counter) => counters.reach(counter),
      declare: (bindings) => {
        instance.bindings = new Map(Array.from(bindings, (binding) => [binding[0], binding]));
      },
      import: (specifier) => imports.import(file, specifier),
      importForEffect: (specifier) => imports.importForEffect(file, specifier),
      importLater: (specifier) => imports.importLater(file, specifier),
      require: (specifier, variable) => imports.requireInto(file, specifier, variable),
      broken: (index) => exchange.raise(version.faults[index] as Fault),
      excuse: (error) => guards.excuse(error),
      use: (value) => guards.use(value),
      having: (object, method) => {
        const fault = missingMethod(object, method);
        return fault ? imports.raiseHere(fault) : object;
      },
      attempt,
      attemptLater: (code, yields) => guards.attemptLater(code, yields),
      attemptRequire: (specifier, code, yields) => {
        const fault = this.libraries.has(specifier, file)
          ? undefined
          : imports.obstacle(file, specifier);
        return fault ? guards.unavailable(fault, yields) : attempt(code, yields);
      },
    };
  }
}
