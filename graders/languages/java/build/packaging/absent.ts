// Where a student hands in no class `Stack`, a test that imports `java.util.*` would compile against
// the JDK's, and pass. So the test gets an import of that name from a package that does not exist.

import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import { insert, type Edit } from '../source/edits';
import { wordsOf } from '../source/tokens';
import { declares, type JavaFile } from './file';

const ABSENT_PACKAGE = 'katabook$absent$';
const ABSENT_MESSAGE = /package katabook\$absent\$(\S+) does not exist/;

/** The classes that the exercise's files are named for, and that no file declares. */
export function absentClasses(files: JavaFile[], setup: LanguageSetup): string[] {
  // The repair of a file with a broken header keeps its class's name.
  const hasBrokenHeader = ({ stem, unit }: JavaFile, name: string): boolean =>
    stem === name && unit.unparsed.some(({ tokens }) => wordsOf(tokens).includes(name));
  return setup.files
    .map((path) => posix.parse(path).name)
    .filter((name) => !files.some((file) => declares(file, name) || hasBrokenHeader(file, name)));
}

export function unresolvableImports({ origin, suite, unit }: JavaFile, absent: string[]): Edit[] {
  const { imports, types, tokens } = unit;
  const first = (imports[0] ?? types[0])?.tokens[0];
  const mayMistake =
    suite || (origin === 'course' && imports.some(({ name }) => name.endsWith('*')));
  if (!first || !mayMistake) return [];
  return absent
    .filter((name) => tokens.some(({ text }, at) => text === name && tokens[at - 1]?.text !== '.'))
    .filter((name) => !imports.some((line) => line.name.endsWith(`.${name}`)))
    .map((name) => insert(first.start, `import ${ABSENT_PACKAGE}${name}.${name};`));
}

/** The compiler's message as it would be without such an import. */
export function withoutAbsentPackage(message: string): string {
  return message.replace(ABSENT_MESSAGE, 'cannot find symbol\n  symbol:   class $1');
}
