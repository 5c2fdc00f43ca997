// What a loaded file offers, whichever way it was exported.

import type { Fault } from '../../../runtime/protocol/messages';
import { type Binding, classOfFile, isNamedAfter, type ModuleFile } from '../program';
import { isClass, isObject, isRecord, pristine } from './realm';

export interface Instance {
  file: ModuleFile;
  module: NodeJS.Module;
  /** Its top-level variables, exported or not. */
  bindings: Map<string, Binding>;
  /** The object that stands for the file where a class of static methods is wanted. */
  asClass?: object;
  failure?: Fault;
  /** Settles when it has run, if it or an import of it has a top-level await. */
  loading?: Promise<void>;
  /** What its top level threw. */
  thrown?: { error: unknown };
}

/** Reads a value each time, since an export may be assigned later. */
export type Reader = () => unknown;

/** The export, or else the top-level declaration, that goes by a name. */
export function findNamed(instance: Instance, name: string): Reader | undefined {
  const { module, bindings, file } = instance;
  const { exports } = module;
  if (isObject(exports) && isOffered(exports, name)) return () => Reflect.get(exports, name);

  const main = mainExport(instance);
  const binding = bindings.get(name);
  const isFilesName = isNamedAfter(file.path, name);
  if (
    typeof main === 'function' &&
    (nameOfMain(instance, main) === name || (isFilesName && !binding && isClass(main)))
  ) {
    return () => main;
  }
  if (binding) return binding[1];
  if (isRecord(main) && Object.hasOwn(main, name)) return () => main[name];
  if (!isFilesName) return undefined;
  const asClass = moduleAsClass(instance);
  return asClass && (() => asClass);
}

export function findDefault(instance: Instance, importer: ModuleFile): Reader | undefined {
  const { module, file } = instance;
  const { exports } = module;
  const hasDefault = isEsModule(exports) ? Object.hasOwn(exports, 'default') : !file.exportsNothing;
  const written = (): unknown =>
    isEsModule(exports) ? Reflect.get(exports, 'default') : module.exports;
  // A student's import, and a suite's, means what it does in Node; supplied code means the file's class.
  if (hasDefault && (importer.isSuite || !importer.fromCourse || file.fromCourse)) return written;
  const classes = file.declares.filter(([, kind]) => kind === 'class').map(([name]) => name);
  const name = offeredNames(instance).find((candidate) => isNamedAfter(file.path, candidate));
  if (name !== undefined) return findNamed(instance, name);
  if (hasDefault && typeof written() === 'function') return written;
  if (!hasDefault && classes.length === 1) return findNamed(instance, classes[0] as string);
  return findNamed(instance, classOfFile(file.path)) ?? (hasDefault ? written : undefined);
}

export function offeredNames({ module: { exports }, bindings }: Instance): string[] {
  const exported = isObject(exports) ? Object.keys(exports) : [];
  return [...new Set([...exported, ...bindings.keys()])].filter((name) => name !== 'default');
}

/** What `require` gives for a file with no exports. */
export function declarationsOf({ bindings }: Instance): object {
  const view = new pristine.Object();
  for (const [name, get, set] of bindings.values()) {
    Object.defineProperty(view, name, { get, set, enumerable: true, configurable: true });
  }
  return view;
}

/** A module of functions, seen as a class of static members. Undefined when it has no function. */
function moduleAsClass(instance: Instance): object | undefined {
  if (instance.asClass) return instance.asClass;
  const { module, bindings, file } = instance;
  const view = declarationsOf(instance);
  const main = mainExport(instance);
  const namesake = [...bindings.values()].find(([name]) => isNamedAfter(file.path, name))?.[1]();
  const isInstance = typeof main === 'object' && main !== null && !isRecord(main);
  if (isInstance) return main;

  if (typeof main === 'function' && !isClass(main))
    offer(view, { [nameOfMain(instance, main)]: main });
  for (const owner of [namesake, module.exports, main]) {
    if (isRecord(owner)) offer(view, owner, bindings);
  }
  const kinds = new Map(file.declares);
  const hasFunction = Object.keys(view).some((name) => {
    if (kinds.has(name) && kinds.get(name) !== 'variable') return kinds.get(name) === 'function';
    const value: unknown = Reflect.get(view, name);
    return typeof value === 'function' && !isClass(value);
  });
  return (instance.asClass = hasFunction ? view : undefined);
}

function offer(
  view: object,
  owner: Record<string, unknown>,
  bindings?: Instance['bindings'],
): void {
  for (const name of Object.keys(owner).filter((key) => key !== 'default')) {
    const get = (): unknown => {
      const value = owner[name];
      return typeof value === 'function' && !isClass(value) ? value.bind(owner) : value;
    };
    const variable = isEsModule(owner) ? bindings?.get(name) : undefined;
    const set = variable?.[2] ?? ((value: unknown) => Reflect.set(owner, name, value));
    Object.defineProperty(view, name, { get, set, enumerable: true, configurable: true });
  }
}

/** The default export, or what was assigned to `module.exports`. */
function mainExport({ module: { exports } }: Instance): unknown {
  return isRecord(exports) && Object.hasOwn(exports, 'default') ? exports.default : exports;
}

/** A function with no name of its own goes by its file's: `word-count.ts` gives `wordCount`. */
function nameOfMain({ file }: Instance, main: { name: string }): string {
  if (isClass(main) || !['', 'default'].includes(main.name)) return main.name;
  return classOfFile(file.path).replace(/^./u, (first) => first.toLowerCase());
}

function isEsModule(exports: unknown): exports is object {
  return isObject(exports) && Object.hasOwn(exports, '__esModule');
}

// A function's own `name` and `length` are no exports; an exported instance's methods are.
function isOffered(exports: object, name: string): boolean {
  if (name in Object.prototype) return Object.hasOwn(exports, name);
  return name in exports && !(typeof exports === 'function' && name in Function.prototype);
}
