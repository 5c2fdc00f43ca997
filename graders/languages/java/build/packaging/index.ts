import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import { applyEdits, replace } from '../source/edits';
import { absentClasses, unresolvableImports } from './absent';
import { findDuplicates, type Duplicate } from './duplicates';
import { javaFile, type JavaFile } from './file';
import { moveInto, needsNamedPackage, type Move } from './move';
import { importedPackage, sharedPackage } from './shared-package';

/**
 * Java cannot import from the unnamed package. Code that must is compiled in this one, and the name
 * is then cut out of its classes and messages.
 */
export const STAND_IN_PACKAGE = 'katabook$unnamed';

export interface Packaged {
  /** Copies, with every line where it was. The exercise's and the course's come before helpers. */
  sources: SourceFile[];
  notes: string[];
  /** The paths of the compact source files, whose copies declare their class. */
  compact: string[];
  /** Where an offset in one of the copies was in the file itself. */
  origin(path: string, offset: number): number;
}

/** @param release The version of the language that the code is compiled as. */
export function repairPackaging(
  sources: SourceFile[],
  setup: LanguageSetup,
  release: number,
): Packaged {
  const isNamed = (name: string, { path }: SourceFile): boolean => posix.basename(path) === name;
  const modules = sources.filter((source) => isNamed('module-info.java', source));
  const files = sources
    .filter((source) => source.path.endsWith('.java'))
    .filter((source) => !modules.includes(source) && !isNamed('package-info.java', source))
    .map((source) => javaFile(source, setup, release))
    .sort((a, b) => Number(a.role === 'helper') - Number(b.role === 'helper'));

  const shared = sharedPackage(files, setup);
  const duplicates = findDuplicates(files, shared !== undefined);
  const dropped = duplicates.filter(({ newName }) => !newName);
  const droppedFrom = (file: JavaFile): Duplicate[] => dropped.filter((one) => one.file === file);
  const kept = files.filter(
    (file) => file.unit.types.length === 0 || droppedFrom(file).length < file.unit.types.length,
  );

  const imported = files.flatMap(({ unit }) =>
    unit.imports.map((line) => importedPackage(line, files, setup)),
  );
  const packages = [...files.map(({ packageName }) => packageName), ...imported];
  const move: Move = {
    files,
    packages: new Set(packages.filter((name): name is string => Boolean(name))),
    renamed: duplicates.filter(({ newName }) => newName),
  };
  const home =
    shared === '' && kept.some((file) => needsNamedPackage(file, move)) ? STAND_IN_PACKAGE : shared;

  const absent = absentClasses(files, setup);
  const origins = new Map<string, (offset: number) => number>();
  const rewrite = (file: JavaFile): SourceFile => {
    const edits = droppedFrom(file).map(({ type }) => replace(type.tokens, ''));
    if (home !== undefined) edits.push(...moveInto(home, file, move));
    edits.push(...unresolvableImports(file, absent));
    const { path, origin, shownAs, suite } = file;
    const copy = applyEdits(file.text, edits);
    origins.set(path, (offset) => file.declared.origin(copy.origin(offset).offset).offset);
    return { path, origin, shownAs, suite, text: copy.text };
  };
  const own = kept.filter(({ origin }) => origin === 'student');
  const notes = [
    ...modules
      .filter(({ origin }) => origin === 'student')
      .map(({ shownAs }) => `Left out ${shownAs}: the code runs without a module.`),
    ...(shared === undefined ? [] : packageNotes(own, shared, move)),
    ...duplicates.filter(({ file }) => file.origin === 'student').map(duplicateNote),
    ...own.flatMap((file) => fileNameNotes(file, droppedFrom(file))),
    ...own
      .filter(({ compact }) => compact && !compact.hasMain)
      .map(
        ({ shownAs, stem }) =>
          `Read ${shownAs} as the class ${stem}, though Java expects a main method in a file with no class.`,
      ),
  ];
  const origin = (path: string, offset: number): number => origins.get(path)!(offset);
  const compact = files.filter((file) => file.compact).map(({ path }) => path);
  return { sources: kept.map(rewrite), notes, compact, origin };
}

function listOf(files: JavaFile[]): string {
  return new Intl.ListFormat('en-GB').format(files.map(({ shownAs }) => shownAs));
}

function packageNotes(files: JavaFile[], home: string, move: Move): string[] {
  const moved = files.filter(({ packageName }) => packageName !== home);
  if (moved.length > 0) {
    const lines = moved.length > 1 ? 'lines' : 'line';
    return [
      home
        ? `Read ${listOf(moved)} as part of the package ${home}.`
        : `Ignored the package ${lines} of ${listOf(moved)}.`,
    ];
  }
  const isStale = (name: string): boolean =>
    [...move.packages].some((one) => one !== home && name.startsWith(`${one}.`));
  const importing = files.filter(({ unit }) => unit.imports.some(({ name }) => isStale(name)));
  return importing.length > 0
    ? [`Ignored the package names with which ${listOf(importing)} imports your own classes.`]
    : [];
}

function duplicateNote({ file, type, preferred, newName }: Duplicate): string {
  const action = newName
    ? `Read ${type.name} in ${file.shownAs} as ${newName}`
    : `Left out ${type.name} in ${file.shownAs}`;
  return `${action}, because ${preferred.shownAs} declares a class of that name too.`;
}

function fileNameNotes(file: JavaFile, dropped: Duplicate[]): string[] {
  return file.unit.types
    .filter((type) => type.modifiers.includes('public') && type.name !== file.stem)
    .filter((type) => !dropped.some((duplicate) => duplicate.type === type))
    .map(
      ({ name }) =>
        `Accepted the public class ${name} in ${file.shownAs}, though Java expects it in ${name}.java.`,
    );
}
