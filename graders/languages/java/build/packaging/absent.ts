// Where a student hands in no class `Stack`, a test that imports `java.util.*` would compile against
// the JDK's, and pass. So the course's code is made to ask for the class where it cannot be found.

import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import { insert, type Edit } from '../source/edits';
import { wordsOf } from '../source/tokens';
import { declares, type JavaFile } from './file';

const NOWHERE = 'katabook$absent$';
const COMPLAINT = /package katabook\$absent\$(\S+) does not exist/;

/** The classes that the exercise's files are named for, and that no file declares. */
export function absentClasses(files: JavaFile[], setup: LanguageSetup): string[] {
  // The repair of a file with a wrecked header keeps its class's name.
  const isWrecked = ({ stem, unit }: JavaFile, name: string): boolean =>
    stem === name && unit.junk.some(({ tokens }) => wordsOf(tokens).includes(name));
  return setup.files
    .map((path) => posix.parse(path).name)
    .filter((name) => !files.some((file) => declares(file, name) || isWrecked(file, name)));
}

export function deadEndImports({ origin, suite, unit }: JavaFile, absent: string[]): Edit[] {
  const { imports, types, tokens } = unit;
  const first = (imports[0] ?? types[0])?.tokens[0];
  const mayMistake =
    suite || (origin === 'course' && imports.some(({ name }) => name.endsWith('*')));
  if (!first || !mayMistake) return [];
  return absent
    .filter((name) => tokens.some(({ text }, at) => text === name && tokens[at - 1]?.text !== '.'))
    .filter((name) => !imports.some((line) => line.name.endsWith(`.${name}`)))
    .map((name) => insert(first.start, `import ${NOWHERE}${name}.${name};`));
}

/** The compiler's message as it would be without such an import. */
export function withoutDeadEnds(message: string): string {
  return message.replace(COMPLAINT, 'cannot find symbol\n  symbol:   class $1');
}
