import { dirname, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { Fault } from '../../../session/protocol';
import { baseName, classOfFile, type Compiled, type Hooks, isFault } from '../program';
import type { ModuleFile, Program, Yield } from '../program';
import { resolveImport } from '../resolve';
import type { Counters } from './counters';
import type { Environment } from './environment';
import { Abandon, type Exchange, type Importing } from './exchange';
import { declarationsOf, findNamed, type Instance } from './exports';
import type { Failures } from './failures';
import type { Guards } from './guards';
import type { Libraries } from './libraries';
import { missingMethod } from './members';
import { builtInNamespace, exportsWithin, namespaceOf } from './namespace';
import { type Callable, isRecord, pristine, world } from './realm';

/** The submission's modules. A reset forgets their state and keeps their compiled code. */
export class Modules {
  private readonly functions = new Map<Compiled, Callable>();
  private readonly resolved = new Map<string, ModuleFile | undefined>();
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
    environment.createRequire = (location) => this.requireFor(this.fileAt(String(location)));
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
    for (const other of this.reachedFrom(file)) {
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
    const require = this.requireFor(file);
    const parent = instance === this.main ? null : (this.main?.module ?? new pristine.Object());
    Object.assign(module, { require, parent });
    const hooks = this.hooksFor(instance, version, filename);
    return run(hooks, module.exports, require, module, filename, dirname(filename));
  }

  private hooksFor(instance: Instance, version: Compiled, filename: string): Hooks {
    const { file } = instance;
    const { exchange, guards, counters } = this;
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
      import: (specifier) => this.import(file, specifier),
      importForEffect: (specifier) => {
        if (!this.libraries.has(specifier, file)) this.need(this.target(file, specifier));
        return this.import(file, specifier);
      },
      importLater: async (specifier) => {
        if (this.libraries.has(specifier, file)) return this.import(file, specifier);
        const target = this.catchableTarget(file, specifier);
        await this.preload(target);
        this.runIfScript(target, file);
        if (!file.isSuite) this.need(target);
        return this.import(file, specifier);
      },
      require: (specifier, variable) => this.requireInto(file, specifier, variable),
      broken: (index) => exchange.raise(version.faults[index] as Fault),
      excuse: (error) => guards.excuse(error),
      use: (value) => guards.use(value),
      having: (object, method) => {
        const fault = missingMethod(object, method);
        return fault ? this.raiseHere(fault) : object;
      },
      attempt,
      attemptLater: (code, yields) => guards.attemptLater(code, yields),
      attemptRequire: (specifier, code, yields) => {
        const fault = this.libraries.has(specifier, file)
          ? undefined
          : this.obstacle(file, specifier);
        return fault ? guards.unavailable(fault, yields) : attempt(code, yields);
      },
    };
  }

  private import(importer: ModuleFile, specifier: string): object {
    if (this.libraries.has(specifier, importer))
      return builtInNamespace(this.libraries.get(specifier, importer));
    const file = this.resolve(importer, specifier);
    let loaded;
    if (file && !this.instances.has(file) && this.isInCycle(file)) this.postponed.push(file);
    else if (file && importer.isSuite) loaded = this.load(file);
    else if (file && !this.obstacle(importer, specifier)) loaded = this.need(file);
    const need = (): Instance => this.need(this.target(importer, specifier));
    const shield = importer.isSuite
      ? (read: () => unknown, name: string) =>
          this.guards.orUnavailable(importer.shownAs, read, 'value', name)
      : undefined;
    return namespaceOf(importer, need, (fault) => this.raiseHere(fault), loaded, shield);
  }

  /** What is broken or missing behind an import. It counts only if the import is used. */
  private obstacle(importer: ModuleFile, specifier: string): Fault | undefined {
    const file = this.resolve(importer, specifier);
    const fault = file ? this.load(file).failure : this.missing(importer, specifier);
    return fault?.status === 'not-compiled' || fault?.status === 'not-found' ? fault : undefined;
  }

  /** Supplied code, and code whose neighbour exports nothing, gets what its wording asks for. */
  private requireInto(importer: ModuleFile, specifier: string, variable?: string): unknown {
    if (this.libraries.has(specifier, importer)) return this.libraries.get(specifier, importer);
    const instance = this.need(this.catchableTarget(importer, specifier));
    const { file, module } = instance;
    if (!file.exportsNothing && (!importer.fromCourse || !module.loaded)) return module.exports;
    if (variable === undefined) return this.import(importer, specifier);
    const namesake =
      variable === classOfFile(file.path) ? findNamed(instance, variable) : undefined;
    if (importer.isSuite) return namesake?.() ?? this.requireForSuite(importer, specifier);
    return (
      namesake?.() ?? (isRecord(module.exports) ? this.import(importer, specifier) : module.exports)
    );
  }

  private requireForSuite(suite: ModuleFile, specifier: string): unknown {
    const file = this.catchableTarget(suite, specifier);
    this.runIfScript(file, suite);
    const { module, failure } = this.load(file);
    if (failure) return this.import(suite, specifier);
    const { exports } = module;
    return isRecord(exports) ? exportsWithin(exports, this.import(suite, specifier)) : exports;
  }

  /** A running test that loads a file which exports nothing wants to see what it does. */
  private runIfScript(file: ModuleFile, importer: ModuleFile): void {
    const { main } = file;
    const isInTest = importer.isSuite && this.exchange.importing.length === 0;
    if (!isInTest || !file.exportsNothing || !main || this.instances.has(file)) return;
    if (isFault(main) || main.awaits) return;
    const instance = this.create(file);
    this.execute(instance, main);
    this.finish(instance);
  }

  private requireFor(importer: ModuleFile): unknown {
    const require = (specifier: string): unknown => {
      if (this.libraries.has(specifier, importer)) return this.libraries.get(specifier, importer);
      if (importer.isSuite) return this.requireForSuite(importer, specifier);
      const instance = this.need(this.catchableTarget(importer, specifier));
      return instance.file.exportsNothing ? declarationsOf(instance) : instance.module.exports;
    };
    const resolve = (specifier: string): string =>
      this.libraries.has(specifier, importer)
        ? specifier
        : this.environment.place(this.catchableTarget(importer, specifier).path);
    // Tests delete a file from the cache to have it loaded again.
    const deleteProperty = (_: object, place: string | symbol): boolean => {
      for (const file of this.instances.keys())
        if (this.environment.place(file.path) === place) this.instances.delete(file);
      return true;
    };
    const cache = new Proxy({}, { deleteProperty });
    return Object.assign(require, { main: this.main?.module, resolve, cache });
  }

  private target(importer: ModuleFile, specifier: string): ModuleFile {
    return this.resolve(importer, specifier) ?? this.raiseHere(this.missing(importer, specifier));
  }

  /** Trying a package and doing without it is an honest use of `require` and `import()`. */
  private catchableTarget(importer: ModuleFile, specifier: string): ModuleFile {
    const file = this.resolve(importer, specifier);
    if (file) return file;
    const fault = { ...this.missing(importer, specifier), trace: this.failures.here() };
    throw this.failures.catchable(fault, 'MODULE_NOT_FOUND');
  }

  private raiseHere(fault: Fault): never {
    return this.exchange.raise({ ...fault, trace: this.failures.here() });
  }

  private missing(importer: ModuleFile, specifier: string): Fault {
    const lead = `${importer.shownAs} imports '${specifier}', but`;
    if (!/^[./]/.test(specifier)) {
      const message = `${lead} only the files handed in and Node's own modules can be imported.`;
      return { status: 'not-found', message };
    }
    const found = this.program.files
      .filter((file) => file !== importer)
      .map((file) => baseName(file.path));
    const message = `${lead} no such file was handed in.`;
    return { status: 'not-found', message, wanted: baseName(specifier), found };
  }

  private resolve(importer: ModuleFile, specifier: string): ModuleFile | undefined {
    const key = `${importer.path}\0${specifier}`;
    if (!this.resolved.has(key)) {
      this.resolved.set(key, resolveImport(this.program.files, importer, specifier)?.file);
    }
    return this.resolved.get(key);
  }

  private fileAt(location: string): ModuleFile {
    const place = location.startsWith('file:') ? fileURLToPath(location) : location;
    const path = relative(this.environment.folder, place).replaceAll('\\', '/');
    const { files } = this.program;
    return files.find((file) => file.path === path) ?? (files[0] as ModuleFile);
  }

  /** Whether it imports a file that is still loading, whose classes it might find undefined. */
  private isInCycle(file: ModuleFile): boolean {
    return this.reachedFrom(file).some(
      (other) => this.instances.get(other)?.module.loaded === false,
    );
  }

  /** A file and all that it imports, each after its own imports. */
  private reachedFrom(file: ModuleFile, seen = new Set<ModuleFile>()): ModuleFile[] {
    if (seen.has(file)) return [];
    seen.add(file);
    const imports = isFault(file.library) ? [] : file.library.imports;
    const files = imports.flatMap((name) =>
      this.libraries.has(name, file) ? [] : (this.resolve(file, name) ?? []),
    );
    return [...files.flatMap((other) => this.reachedFrom(other, seen)), file];
  }
}
