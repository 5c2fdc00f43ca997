// The liberties that are taken with a submission's packaging, and the notes that own up to them.

import { isBuiltin } from 'node:module';
import { classOfFile, type DeclarationKind, isFault, type ModuleFile } from '../program';
import { withoutExtension } from '../program';
import { resolveImport, targetsOf } from '../resolve';
import { COMMENTS_AND_STRINGS } from './broken-function';
import { blank, lineStarts, placeOf } from './edits';

/** A name that one file uses with no import, and the script that declares it. */
export interface Borrowing {
  name: string;
  user: ModuleFile;
  owner: ModuleFile;
}

/** Files that export nothing share their top-level names, as the scripts of a page do. */
export function borrowings(files: ModuleFile[], user: ModuleFile, free: string[]): Borrowing[] {
  const scripts = files.filter((file) => file !== user && file.exportsNothing);
  return free.flatMap((name) => {
    const mayLend = (kind: DeclarationKind): boolean => {
      if (name in globalThis) return kind === 'class' && user.exportsNothing;
      return kind === 'class' || kind === 'function' || user.exportsNothing;
    };
    const owners = scripts.filter((file) =>
      file.declares.some(([declared, kind]) => declared === name && mayLend(kind)),
    );
    const stems = new Set(owners.map((file) => withoutExtension(file.path)));
    const owner =
      stems.size === 1 ? owners[0] : owners.find((file) => classOfFile(file.path) === name);
    return owner ? [{ name, user, owner }] : [];
  });
}

export function noteOnBorrowing({ name, user, owner }: Borrowing): string[] {
  if (user.fromCourse) return [];
  return [
    `${user.shownAs} uses ${name} without importing it, so the one in ${owner.shownAs} was used.`,
  ];
}

export function noteOnExports(file: ModuleFile): string[] {
  if (file.fromCourse || !file.primary || !file.exportsNothing || isFault(file.compiled)) return [];
  const kinds = file.declares.map(([, kind]) => kind);
  // A program with helper functions has no reason to export them.
  if (!kinds.includes('class') && (file.isProgram || !kinds.includes('function'))) return [];
  return [`${file.shownAs} exports nothing, so what it declares was read as if it were exported.`];
}

export function notesOnImports(
  files: ModuleFile[],
  file: ModuleFile,
  text: string,
  packages: object = {},
): string[] {
  if (file.fromCourse || isFault(file.compiled)) return [];
  const { imports } = file.compiled;
  const isLibrary = (name: string): boolean =>
    isBuiltin(name) || Object.hasOwn(packages, packageOf(name)) || isRenamed(file, name);
  const repaired = imports.flatMap((specifier) => {
    const found = isLibrary(specifier) ? undefined : resolveImport(files, file, specifier);
    if (!found?.repaired) return [];
    return [`${file.shownAs} imports '${specifier}', which was read as ${found.file.shownAs}.`];
  });
  // The compiler drops these, so the agent cannot tell of them as it does of the others.
  const missing = unusedImports(text)
    .filter(([name]) => !imports.includes(name) && !isLibrary(name) && !name.endsWith('.json'))
    .filter(([name]) => !resolveImport(files, file, name))
    .map(
      ([name, line]) =>
        `${file.shownAs}:${line} imports '${name}', which was not found and is not used.`,
    );
  return [...repaired, ...missing];
}

/** The packages that a student's file uses, and the exercise lacks. */
export function missingPackages(
  files: ModuleFile[],
  file: ModuleFile,
  text: string,
  packages: object = {},
): string[] {
  if (file.fromCourse || isFault(file.compiled)) return [];
  const code = text.replace(COMMENTS_AND_STRINGS, (one) => (one[0] === '/' ? blank(one) : one));
  const called = [...code.matchAll(/\b(?:require|import)\(\s*['"]([^'"\n]+)['"]/g)];
  return [...file.compiled.imports, ...called.map(([, name = '']) => name)]
    .filter(
      (name) => /^@?\w[^:]*$/.test(name) && !isBuiltin(name) && !resolveImport(files, file, name),
    )
    .filter((name) => !isRenamed(file, name))
    .map(packageOf)
    .filter((name) => !Object.hasOwn(packages, name));
}

/** An alias leads it to a package or to data. */
function isRenamed({ aliases }: ModuleFile, specifier: string): boolean {
  return targetsOf(aliases, specifier).some((target) => /^[^.]|\.json$/.test(target));
}

function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** The imports whose names stand nowhere else in the text, not even as types. */
function unusedImports(text: string): [specifier: string, line: number][] {
  const code = text.replace(COMMENTS_AND_STRINGS, (one) => (one[0] === '/' ? blank(one) : one));
  const statement = /^[ \t]*import\b([^'";]{1,500}?)\bfrom\s*(['"])(.*?)\2/gm;
  const used = new Set(code.replace(statement, '').split(/[^\p{L}\d_$]+/u));
  const isUsed = (name: string): boolean => !['', 'as', 'type'].includes(name) && used.has(name);
  return [...code.matchAll(statement)]
    .filter(([, names = '']) => !names.split(/[\s{},*]+/).some(isUsed))
    .map(({ 3: specifier = '', index }) => [specifier, placeOf(lineStarts(text), index).line]);
}
