import { isAbsolute } from 'node:path';
import { pathToFileURL, URL } from 'node:url';
import type { Fault } from '../../../runtime/protocol/messages';
import { classOfFile, type ModuleFile } from '../program';
import { declarationsOf, findNamed, type Instance } from './exports';
import type { Failures } from './failures';
import type { Guards } from './guards';
import type { Libraries } from './libraries';
import { isSource, type ModuleGraph, type Target } from './module-graph';
import { exportsWithin, libraryNamespace, namespaceOf } from './namespace';
import { loader } from './node-loader';
import { isRecord } from './realm';

/** See Modules. */
interface Registry {
  load(file: ModuleFile, importer: ModuleFile): Instance;
  need(file: ModuleFile): Instance;
  require(file: ModuleFile, importer: ModuleFile): Instance;
  preload(file: ModuleFile): Promise<void>;
  postponeIfInCycle(file: ModuleFile): boolean;
}

/** What each form of `import` and `require` gives, and when a broken or missing file counts. */
export class Imports {
  constructor(
    private readonly modules: Registry,
    private readonly graph: ModuleGraph,
    private readonly guards: Guards,
    private readonly failures: Failures,
    private readonly libraries: Libraries,
  ) {
    loader.intercept('_load', (specifier, filename) => {
      const importer = graph.importerAt(filename);
      return importer && { value: this.require(importer, specifier) };
    });
    loader.intercept('_resolveFilename', (specifier, filename) => {
      const importer = graph.importerAt(filename);
      return importer && { value: this.nameOf(importer, specifier) };
    });
  }

  import(importer: ModuleFile, specifier: string): object {
    const { modules, guards } = this;
    const target = this.graph.resolve(importer, specifier);
    if (typeof target === 'string') return libraryNamespace(this.libraries.get(target));
    let loaded: Instance | undefined;
    if (!target || !modules.postponeIfInCycle(target)) {
      if (importer.isSuite) loaded = target && modules.load(target, importer);
      else if (!this.obstacle(importer, specifier) && target)
        loaded = modules.require(target, importer);
    }
    const need = (): Instance => {
      if (loaded && !loaded.failure) return loaded;
      return modules.need(target ?? this.raiseHere(this.graph.missing(importer, specifier)));
    };
    const shield = (read: () => unknown, name: string): unknown =>
      importer.isSuite ? guards.orPlaceholder(importer, read, 'value', name) : guards.use(read());
    return namespaceOf(importer, need, (fault) => this.raiseHere(fault), shield, loaded);
  }

  importForEffect(importer: ModuleFile, specifier: string): object {
    const target = this.graph.resolve(importer, specifier);
    if (!target) this.raiseHere(this.obstacle(importer, specifier) as Fault);
    if (isSource(target)) this.modules.require(target, importer);
    return this.import(importer, specifier);
  }

  /** With a query, as in `./game.js?again`, the file runs anew. */
  async importLater(importer: ModuleFile, written: string): Promise<object> {
    const specifier = written.replace(/\?.*/, '');
    const target = this.catchableTarget(importer, specifier);
    if (isSource(target)) {
      if (specifier !== written) delete loader.cache[this.graph.pathOf(target)];
      await this.modules.preload(target);
      if (!importer.isSuite || this.concernsTest(target, importer))
        this.modules.require(target, importer);
    }
    return this.import(importer, specifier);
  }

  /** What is broken or missing behind an import. It counts only if the import is used. */
  obstacle(importer: ModuleFile, specifier: string): Fault | undefined {
    const target = this.graph.resolve(importer, specifier);
    if (!target) {
      this.guards.noteMissingImport();
      return this.graph.missing(importer, specifier);
    }
    const fault = isSource(target) ? this.modules.load(target, importer).failure : undefined;
    return fault?.status === 'not-compiled' || fault?.status === 'not-found' ? fault : undefined;
  }

  /** Supplied code, and code whose neighbour exports nothing, gets what its wording asks for. */
  requireInto(importer: ModuleFile, specifier: string, variable?: string): unknown {
    const file = this.catchableTarget(importer, specifier);
    if (!isSource(file)) return this.libraries.get(file);
    const instance = this.modules.require(file, importer);
    const { module } = instance;
    if (!instance.file.exportsNothing && (!importer.fromCourse || !module.loaded))
      return module.exports;
    if (variable === undefined) return this.import(importer, specifier);
    const namesake =
      variable === classOfFile(file.path) ? findNamed(instance, variable) : undefined;
    if (importer.isSuite) return namesake?.() ?? this.require(importer, specifier);
    return (
      namesake?.() ?? (isRecord(module.exports) ? this.import(importer, specifier) : module.exports)
    );
  }

  urlOf(importer: ModuleFile, specifier: string): string {
    if (specifier.startsWith('.'))
      return new URL(specifier, pathToFileURL(this.graph.pathOf(importer))).href;
    const name = this.nameOf(importer, specifier);
    return isAbsolute(name) ? pathToFileURL(name).href : name.replace(/^(node:)?/, 'node:');
  }

  raiseHere(fault: Fault): never {
    return this.guards.raise({ ...fault, trace: this.failures.here() });
  }

  private require(importer: ModuleFile, specifier: string): unknown {
    const file = this.catchableTarget(importer, specifier);
    if (!isSource(file)) return this.libraries.get(file);
    if (!importer.isSuite) {
      const instance = this.modules.require(file, importer);
      return instance.file.exportsNothing ? declarationsOf(instance) : instance.module.exports;
    }
    if (this.concernsTest(file, importer)) this.modules.require(file, importer);
    const { module, failure } = this.modules.load(file, importer);
    if (failure) return this.import(importer, specifier);
    const { exports } = module;
    return isRecord(exports) ? exportsWithin(exports, this.import(importer, specifier)) : exports;
  }

  /** Whether a running test must hear at once that a file failed: it threw, or it was loaded for what it does. */
  private concernsTest(file: ModuleFile, suite: ModuleFile): boolean {
    if (this.guards.isDeclaring) return false;
    return this.modules.load(file, suite).thrown !== undefined || file.exportsNothing;
  }

  private nameOf(importer: ModuleFile, specifier: string): string {
    const target = this.catchableTarget(importer, specifier);
    return isSource(target) ? this.graph.pathOf(target) : target;
  }

  /** Trying a package and doing without it is an honest use of `require` and `import()`. */
  private catchableTarget(importer: ModuleFile, specifier: string): Target {
    const target = this.graph.resolve(importer, specifier);
    if (target) return target;
    const fault = { ...this.graph.missing(importer, specifier), trace: this.failures.here() };
    throw this.failures.catchable(fault, 'MODULE_NOT_FOUND');
  }
}
