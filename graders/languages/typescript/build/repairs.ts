// The liberties that are taken with a submission's packaging, and the notes that own up to them.

import { isBuiltin } from 'node:module';
import { describeLeftOut } from '../../../analysis/left-out';
import type { Span } from '../../../analysis/program-statements';
import { classOfFile, type DeclarationKind, isFault, type ModuleFile } from '../program';
import { withoutExtension } from '../program';
import { resolveImport } from '../resolve';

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
  if (file.fromCourse || !file.primary || !file.exportsNothing || !hasDefinitions(file)) return [];
  // A program with helper functions has no reason to export them.
  const hasClass = file.declares.some(([, kind]) => kind === 'class');
  if (isFault(file.library) || (file.isProgram && !hasClass)) return [];
  return [`${file.shownAs} exports nothing, so what it declares was read as if it were exported.`];
}

export function notesOnImports(files: ModuleFile[], file: ModuleFile): string[] {
  const imports = file.fromCourse || isFault(file.library) ? [] : file.library.imports;
  return imports.flatMap((specifier) => {
    const found = isBuiltin(specifier) ? undefined : resolveImport(files, file, specifier);
    if (!found?.repaired) return [];
    return [`${file.shownAs} imports '${specifier}', which was read as ${found.file.shownAs}.`];
  });
}

export function noteOnProgram(file: ModuleFile, spans: Span[]): string[] {
  // Nobody imports a file that is only a program.
  if (file.fromCourse || spans.length === 0 || (file.exportsNothing && !hasDefinitions(file)))
    return [];
  return [describeLeftOut(file.shownAs, spans)];
}

function hasDefinitions({ declares }: ModuleFile): boolean {
  return declares.some(([, kind]) => kind === 'class' || kind === 'function');
}
