// Which files are compiled, and which are linked into each program.

import { posix } from 'node:path';
import type { LanguageSetup } from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';
import { pathNamed } from '../program';
import type { NativeDialect } from './dialects';

const COMMENT = /\/\/.*|\/\*[^]*?(\*\/|$)/;
const TEXT = /"(\\.|[^"\\\n])*"?|'(\\.|[^'\\\n])*'?/;
const COMMENT_OR_TEXT = new RegExp(`${COMMENT.source}|${TEXT.source}`, 'g');

/** A file that is compiled by itself. */
export interface TranslationUnit {
  source: SourceFile;
  /** Guessed from the source text. Linking decides. */
  hasMain: boolean;
  /** The exercise names it, or some other file includes its header. */
  isReferenced: boolean;
  /** Another file includes it whole, so linking it too would define everything twice. */
  isIncluded: boolean;
}

export function unitsOf(sources: SourceFile[], dialect: NativeDialect): TranslationUnit[] {
  const stem = (path: string): string => posix.parse(path).name;
  const inclusions = sources.flatMap((by) =>
    [...withoutComments(by.text).matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)].map(
      ([, name = '']) => ({ by, name: posix.basename(name) }),
    ),
  );
  return sources
    .filter(({ path }) => dialect.sources.includes(posix.extname(path)))
    .map((source) => {
      const byOthers = inclusions.filter(({ by }) => by !== source);
      return {
        source,
        hasMain: /\bmain\s*\(/.test(source.text.replace(COMMENT_OR_TEXT, ' ')),
        isReferenced:
          !source.helper || byOthers.some(({ name }) => stem(name) === stem(source.path)),
        isIncluded: byOthers.some(({ name }) => name === posix.basename(source.path)),
      };
    });
}

/** The programs to build, by the path of the source that names each. */
export function entriesOf(
  units: TranslationUnit[],
  { programs = [], files }: LanguageSetup,
): Map<string, TranslationUnit> {
  const mains = units.filter(({ hasMain, source }) => hasMain && source.origin === 'student');
  const own = mains.filter(({ source }) => !source.helper);
  const entries = new Map(own.map((unit) => [unit.source.path, unit]));
  const byPath = new Map(units.map((unit) => [unit.source.path, unit]));
  for (const name of programs) {
    const path = pathNamed(name, [...byPath.keys()]) ?? name;
    const unit = byPath.get(path);
    // With one program to run, it does not matter which of the student's files has the `main`.
    const isOnlyProgram = programs.length === 1 && mains.length === 1 && pathNamed(name, files);
    const entry = !unit?.hasMain && isOnlyProgram ? mains[0] : unit;
    if (entry) entries.set(path, entry);
  }
  return entries;
}

/**
 * The sets of other units to try linking with an entry, the likeliest first. A stray file, such as
 * an old copy or a test with its own `main`, then costs nothing.
 */
export function companionsOf(
  entry: TranslationUnit,
  units: TranslationUnit[],
): TranslationUnit[][] {
  const all = units.filter((unit) => unit !== entry);
  const others = all.filter(({ isIncluded }) => !isIncluded);
  // A driver calls the student's functions, wherever they stand.
  const isDriver = entry.source.origin === 'course';
  const usual = others.filter(
    ({ hasMain, source }) =>
      !hasMain || (isDriver && source.origin === 'student' && !source.helper),
  );
  const referenced = (list: TranslationUnit[]): TranslationUnit[] =>
    list.filter(({ isReferenced }) => isReferenced);
  const noDrivers = all.filter(({ hasMain, source }) => !hasMain || source.origin === 'student');
  const sets = [usual, referenced(usual), referenced(noDrivers), noDrivers, []];
  return [
    ...new Map(sets.map((set) => [set.map(({ source }) => source.path).join(), set])).values(),
  ];
}

function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_TEXT, (found) => (found.startsWith('/') ? ' ' : found));
}
