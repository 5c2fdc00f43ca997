// What each import means. It runs nothing, and outlasts a reset.

import { dirname, isAbsolute, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Fault } from '../../../runtime/protocol/messages';
import { baseName, isFault, type ModuleFile } from '../program';
import { resolveImport, type Resolution } from '../resolve';
import * as libraries from './libraries';
import { loader } from './node-loader';
import * as packages from './packages';
import { folder, program } from './submission';

/** A source, or the name under which `libraries` has what is none. */
export type Target = ModuleFile | string;

const sources = new Map<string, Resolution | undefined>();
let paths: Map<ModuleFile, string>;

export function install(): void {
  paths = new Map(program.files.map((file) => [file, join(folder, file.path)]));
}

export function pathOf(file: ModuleFile): string {
  return paths.get(file) as string;
}

/** For a file in the working folder that is no source, one that imports as a student's would from there. */
export function importerAt(filename: string): ModuleFile | undefined {
  const path = inFolder(filename);
  if (path === undefined) return undefined;
  const { files } = program;
  const other = { path, shownAs: path, fromCourse: false, isSuite: false, aliases: [] };
  return files.find((file) => file.path === path) ?? { ...(files[0] as ModuleFile), ...other };
}

/** A file that is where the import says wins over a repair. No `node_modules` but the exercise's is searched. */
export function resolve(importer: ModuleFile, specifier: string): Target | undefined {
  if (libraries.has(specifier)) return specifier;
  const from = join(folder, importer.path);
  let written = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier;
  if (packages.holds(written)) return loader.resolve(written, from);
  if (isAbsolute(written)) written = `./${relative(dirname(from), written)}`;
  const key = `${importer.path}\0${written}`;
  if (!sources.has(key)) sources.set(key, resolveImport(program.files, importer, written));
  const source = sources.get(key);
  if (source && !source.repaired) return source.file;
  const installed = packages.resolve(written);
  if (installed) return installed;

  // A file may have been moved out of a folder such as src/, and its data be beside it or at the top.
  const inner = written.replace(/^(\.\.?[\\/])+/, '');
  const spellings = written.startsWith('.') ? [written, `./${inner}`] : [];
  if (importer.isSuite && spellings.length > 0) spellings.push(join(folder, inner));
  for (const spelling of spellings) {
    const found = loader.resolve(spelling, from);
    const path = found && inFolder(found);
    if (path && !path.split('/').includes('node_modules'))
      return program.files.find((file) => file.path === path) ?? found;
  }
  return source?.file;
}

export function missing(importer: ModuleFile, specifier: string): Fault {
  const lead = `${importer.shownAs} imports '${inFolder(specifier) ?? specifier}', but`;
  if (!/^(\.|file:)/.test(specifier) && !isAbsolute(specifier)) {
    const message = `${lead} only the files handed in${program.packages ? ", the exercise's packages" : ''} and Node's own modules can be imported.`;
    return { status: 'not-found', message };
  }
  const found = program.files
    .filter((file) => file !== importer)
    .map((file) => baseName(file.path));
  const message = `${lead} no such file was handed in.`;
  return { status: 'not-found', message, wanted: baseName(specifier), found };
}

/** A file and all the sources that it imports, each after its own imports. */
export function reachedFrom(file: ModuleFile, seen = new Set<ModuleFile>()): ModuleFile[] {
  if (seen.has(file)) return [];
  seen.add(file);
  return [...importsOf(file).flatMap((other) => reachedFrom(other, seen)), file];
}

export function importsOf(file: ModuleFile): ModuleFile[] {
  const imports = isFault(file.compiled) ? [] : file.compiled.imports;
  return imports.map((name) => resolve(file, name)).filter(isSource);
}

function inFolder(filename: string): string | undefined {
  const path = relative(folder, filename).replaceAll('\\', '/');
  return isAbsolute(filename) && !isAbsolute(path) && !path.startsWith('../') ? path : undefined;
}

export function isSource(target: Target | undefined): target is ModuleFile {
  return typeof target === 'object';
}
