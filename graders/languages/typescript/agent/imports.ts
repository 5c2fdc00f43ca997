// What each form of `import` and `require` gives, and when a broken or missing file counts.

import { isAbsolute } from 'node:path';
import { pathToFileURL, URL } from 'node:url';
import type { Fault } from '../../../runtime/protocol/messages';
import { classOfFile, type ModuleFile } from '../program';
import { declarationsOf, findNamed, type Instance } from './exports';
import * as failures from './failures';
import * as guards from './guards';
import * as libraries from './libraries';
import * as graph from './module-graph';
import * as modules from './modules';
import { exportsWithin, libraryNamespace, namespaceOf } from './namespace';
import { loader } from './node-loader';
import { isRecord } from './realm';

export function install(): void {
  loader.intercept('_load', graph.importerAt, requirePlainly);
  loader.intercept('_resolveFilename', graph.importerAt, nameOf);
}

export function importNames(importer: ModuleFile, specifier: string): object {
  const target = graph.resolve(importer, specifier);
  if (typeof target === 'string') return libraryNamespace(libraries.get(target));
  let loaded: Instance | undefined;
  if (!target || !modules.postponeIfInCycle(target)) {
    if (importer.isSuite) loaded = target && modules.load(target, importer);
    else if (!obstacle(importer, specifier) && target)
      loaded = modules.requireFile(target, importer);
  }
  const need = (): Instance => {
    if (loaded && !loaded.failure) return loaded;
    return modules.need(target ?? guards.raiseHere(graph.missing(importer, specifier)));
  };
  return namespaceOf(importer, need, loaded);
}

export function importForEffect(importer: ModuleFile, specifier: string): object {
  const target = graph.resolve(importer, specifier);
  if (!target) guards.raiseHere(obstacle(importer, specifier) as Fault);
  if (graph.isSource(target)) modules.requireFile(target, importer);
  return importNames(importer, specifier);
}

/** With a query, as in `./game.js?again`, the file runs anew. */
export async function importLater(importer: ModuleFile, written: string): Promise<object> {
  const specifier = written.replace(/\?.*/, '');
  const target = catchableTarget(importer, specifier);
  if (graph.isSource(target)) {
    if (specifier !== written) delete loader.cache[graph.pathOf(target)];
    await modules.preload(target);
    if (!importer.isSuite || concernsTest(target, importer)) modules.requireFile(target, importer);
  }
  return importNames(importer, specifier);
}

/** What is broken or missing behind an import. It counts only if the import is used. */
export function obstacle(importer: ModuleFile, specifier: string): Fault | undefined {
  const target = graph.resolve(importer, specifier);
  if (!target) {
    guards.note('import');
    return graph.missing(importer, specifier);
  }
  const fault = graph.isSource(target) ? modules.load(target, importer).failure : undefined;
  return fault?.status === 'not-compiled' || fault?.status === 'not-found' ? fault : undefined;
}

/** Supplied code, and code whose neighbour exports nothing, gets what its wording asks for. */
export function requireInto(importer: ModuleFile, specifier: string, variable?: string): unknown {
  const file = catchableTarget(importer, specifier);
  if (!graph.isSource(file)) return libraries.get(file);
  const instance = modules.requireFile(file, importer);
  const { module } = instance;
  if (!instance.file.exportsNothing && (!importer.fromCourse || !module.loaded))
    return module.exports;
  if (variable === undefined) return importNames(importer, specifier);
  const namesake = variable === classOfFile(file.path) ? findNamed(instance, variable) : undefined;
  if (importer.isSuite) return namesake?.() ?? requirePlainly(importer, specifier);
  return (
    namesake?.() ?? (isRecord(module.exports) ? importNames(importer, specifier) : module.exports)
  );
}

export function urlOf(importer: ModuleFile, specifier: string): string {
  if (specifier.startsWith('.'))
    return new URL(specifier, pathToFileURL(graph.pathOf(importer))).href;
  const name = nameOf(importer, specifier);
  return isAbsolute(name) ? pathToFileURL(name).href : name.replace(/^(node:)?/, 'node:');
}

function requirePlainly(importer: ModuleFile, specifier: string): unknown {
  const file = catchableTarget(importer, specifier);
  if (!graph.isSource(file)) return libraries.get(file);
  if (!importer.isSuite) {
    const instance = modules.requireFile(file, importer);
    return instance.file.exportsNothing ? declarationsOf(instance) : instance.module.exports;
  }
  if (concernsTest(file, importer)) modules.requireFile(file, importer);
  const { module, failure } = modules.load(file, importer);
  if (failure) return importNames(importer, specifier);
  const { exports } = module;
  return isRecord(exports) ? exportsWithin(exports, importNames(importer, specifier)) : exports;
}

/** Whether a running test must hear at once that a file failed: it threw, or it was loaded for what it does. */
function concernsTest(file: ModuleFile, suite: ModuleFile): boolean {
  if (guards.isDeclaring()) return false;
  return modules.load(file, suite).thrown !== undefined || file.exportsNothing;
}

function nameOf(importer: ModuleFile, specifier: string): string {
  const target = catchableTarget(importer, specifier);
  return graph.isSource(target) ? graph.pathOf(target) : target;
}

/** Trying a package and doing without it is an honest use of `require` and `import()`. */
function catchableTarget(importer: ModuleFile, specifier: string): graph.Target {
  const target = graph.resolve(importer, specifier);
  if (target) return target;
  const fault = { ...graph.missing(importer, specifier), trace: failures.here() };
  throw failures.catchable(fault, 'MODULE_NOT_FOUND');
}
