import type { Fault } from '../../../runtime/protocol/messages';
import { classOfFile, type ModuleFile } from '../program';
import type { Environment } from './environment';
import type { Exchange } from './exchange';
import { declarationsOf, findNamed, type Instance } from './exports';
import type { Failures } from './failures';
import type { Guards } from './guards';
import type { Libraries } from './libraries';
import type { ModuleGraph } from './module-graph';
import { builtInNamespace, exportsWithin, namespaceOf } from './namespace';
import { isRecord } from './realm';

/** See Modules. */
interface Registry {
  readonly mainModule: object | undefined;
  load(file: ModuleFile): Instance;
  need(file: ModuleFile): Instance;
  preload(file: ModuleFile): Promise<void>;
  postponeIfInCycle(file: ModuleFile): boolean;
  runIfScript(file: ModuleFile, importer: ModuleFile): void;
  forget(place: string | symbol): void;
}

/** What each form of `import` and `require` gives, and when a broken or missing file counts. */
export class Imports {
  constructor(
    private readonly modules: Registry,
    private readonly graph: ModuleGraph,
    private readonly exchange: Exchange,
    private readonly environment: Environment,
    private readonly guards: Guards,
    private readonly failures: Failures,
    private readonly libraries: Libraries,
  ) {}

  import(importer: ModuleFile, specifier: string): object {
    if (this.libraries.has(specifier, importer))
      return builtInNamespace(this.libraries.get(specifier, importer));
    const file = this.graph.resolve(importer, specifier);
    let loaded;
    if (file && !this.modules.postponeIfInCycle(file)) {
      if (importer.isSuite) loaded = this.modules.load(file);
      else if (!this.obstacle(importer, specifier)) loaded = this.modules.need(file);
    }
    const need = (): Instance => this.modules.need(this.target(importer, specifier));
    const shield = importer.isSuite
      ? (read: () => unknown, name: string) =>
          this.guards.orUnavailable(importer.shownAs, read, 'value', name)
      : undefined;
    return namespaceOf(importer, need, (fault) => this.raiseHere(fault), loaded, shield);
  }

  importForEffect(importer: ModuleFile, specifier: string): object {
    if (!this.libraries.has(specifier, importer))
      this.modules.need(this.target(importer, specifier));
    return this.import(importer, specifier);
  }

  async importLater(importer: ModuleFile, specifier: string): Promise<object> {
    if (this.libraries.has(specifier, importer)) return this.import(importer, specifier);
    const target = this.catchableTarget(importer, specifier);
    await this.modules.preload(target);
    this.modules.runIfScript(target, importer);
    if (!importer.isSuite) this.modules.need(target);
    return this.import(importer, specifier);
  }

  /** What is broken or missing behind an import. It counts only if the import is used. */
  obstacle(importer: ModuleFile, specifier: string): Fault | undefined {
    const file = this.graph.resolve(importer, specifier);
    const fault = file ? this.modules.load(file).failure : this.graph.missing(importer, specifier);
    return fault?.status === 'not-compiled' || fault?.status === 'not-found' ? fault : undefined;
  }

  /** Supplied code, and code whose neighbour exports nothing, gets what its wording asks for. */
  requireInto(importer: ModuleFile, specifier: string, variable?: string): unknown {
    if (this.libraries.has(specifier, importer)) return this.libraries.get(specifier, importer);
    const instance = this.modules.need(this.catchableTarget(importer, specifier));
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
    this.modules.runIfScript(file, suite);
    const { module, failure } = this.modules.load(file);
    if (failure) return this.import(suite, specifier);
    const { exports } = module;
    return isRecord(exports) ? exportsWithin(exports, this.import(suite, specifier)) : exports;
  }

  requireFor(importer: ModuleFile): unknown {
    const require = (specifier: string): unknown => {
      if (this.libraries.has(specifier, importer)) return this.libraries.get(specifier, importer);
      if (importer.isSuite) return this.requireForSuite(importer, specifier);
      const instance = this.modules.need(this.catchableTarget(importer, specifier));
      return instance.file.exportsNothing ? declarationsOf(instance) : instance.module.exports;
    };
    const resolve = (specifier: string): string =>
      this.libraries.has(specifier, importer)
        ? specifier
        : this.environment.place(this.catchableTarget(importer, specifier).path);
    // Tests delete a file from the cache to have it loaded again.
    const deleteProperty = (_: object, place: string | symbol): boolean => {
      this.modules.forget(place);
      return true;
    };
    const cache = new Proxy({}, { deleteProperty });
    return Object.assign(require, { main: this.modules.mainModule, resolve, cache });
  }

  private target(importer: ModuleFile, specifier: string): ModuleFile {
    return (
      this.graph.resolve(importer, specifier) ??
      this.raiseHere(this.graph.missing(importer, specifier))
    );
  }

  /** Trying a package and doing without it is an honest use of `require` and `import()`. */
  private catchableTarget(importer: ModuleFile, specifier: string): ModuleFile {
    const file = this.graph.resolve(importer, specifier);
    if (file) return file;
    const fault = { ...this.graph.missing(importer, specifier), trace: this.failures.here() };
    throw this.failures.catchable(fault, 'MODULE_NOT_FOUND');
  }

  raiseHere(fault: Fault): never {
    return this.exchange.raise({ ...fault, trace: this.failures.here() });
  }
}
