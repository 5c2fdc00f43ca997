// Packs support code and partly hidden test files, keeping only what visible code refers to.

import { posix } from 'node:path';
import { readReference } from '../../../course/solutions';
import type { Language } from '../../../languages/language';
import { type FileToExcerpt, wordsIn } from '../../../analysis/excerpt';
import { canExcerpt, excerpt } from './excerpts';
import { isNotebook } from '../../../model/cells';
import { dataOf, type LanguageSetup, type TextFile } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import { filesUnder } from '../../../system/files';
import type { PackContents } from './contents';

const IMPORTS = /^.*\b(import|include|require\w*|source)\b.*$/gm;

/** The instructor's code outside the files that are to be cut. */
export interface Callers {
  visible: string[];
  hidden: string[];
  /** The programs that visible cases run, and the commands that build them. */
  commands: string[];
}

export async function packSupport(
  contents: PackContents,
  language: Language,
  setup: LanguageSetup,
  suiteFiles: FileToExcerpt[],
  callers: Callers,
): Promise<void> {
  const { course, id } = contents;
  const folder = `fixtures/${id}/support/${language.id}`;
  const onDisk = filesUnder(course.path(folder));
  const data = dataOf(setup).supplied.map(({ path, bytes }) => ({
    path,
    text: decodeText(bytes).text,
  }));
  const isData = ({ path }: TextFile): boolean =>
    !language.extensions.includes(posix.extname(path)) || isNotebook(path);
  const waiting = new Set(
    [...setup.support, ...data]
      .filter(({ path }) => onDisk.includes(path) && !contents.has(`${folder}/${path}`))
      .map(({ path, text }) => ({ path: `${folder}/${path}`, text })),
  );
  const aliasesOf = ({ path }: TextFile): string[] => [
    posix.parse(path).name,
    language.classOfFile(posix.basename(path)),
  ];

  // A student's code may call any part of a file that the reference calls, so that goes whole.
  const reference = readReference(course.course, id, language.id)?.files ?? [];
  const studentSide = [
    ...reference.map(({ bytes }) => decodeText(bytes).text),
    ...[...setup.starter, ...data.filter(({ path }) => !onDisk.includes(path))].map(
      ({ text }) => text,
    ),
  ];
  const visible = [...callers.visible];
  const commands = new Set(callers.commands.flatMap(wordsIn));
  const takeWhole = (callerTexts: string[], isNeeded: (file: TextFile) => boolean): void => {
    for (let file; (file = [...waiting].find(isNeeded));) {
      waiting.delete(file);
      contents.copy(course.path(file.path));
      callerTexts.push(file.text);
    }
  };
  const isAmong = (names: Set<string>, file: TextFile): boolean =>
    aliasesOf(file).some((alias) => names.has(alias));
  takeWhole(studentSide, (file) => isAmong(fileNamesIn(studentSide), file));
  // Also copy whole: a program that is run, a file that cannot be excerpted, and a Makefile.
  takeWhole(
    visible,
    (file) =>
      isAmong(commands, file) ||
      posix.extname(file.path) === '' ||
      (isData(file) &&
        [...studentSide, ...visible].some((text) => text.includes(posix.basename(file.path)))) ||
      (!canExcerpt(file.path) && isAmong(fileNamesIn(visible), file)),
  );

  const called = studentSide.flatMap((text) => text.match(/\.\w+(?=\()/g) ?? []);
  const tests = suiteFiles.flatMap((file) => file.tests);
  const support = [...waiting]
    .filter((file) => !isData(file) && canExcerpt(file.path))
    .map((file) => ({ ...file, tests, aliases: aliasesOf(file) }));
  const kept = await excerpt([...suiteFiles, ...support], {
    visible: usedIn([...visible, ...called]),
    hidden: usedIn(callers.hidden),
  });
  for (const { path, text } of kept) {
    const isSupport = path.startsWith(`${folder}/`);
    if (!isSupport || contents.admits(course.path(path))) contents.write(path, text);
  }
}

/** The words that may name a file. A lower-case word counts only in an import. */
function fileNamesIn(texts: string[]): Set<string> {
  const code = texts.join('\n').replace(/^\s*(\/\/|\/?\*|# ).*/gm, '');
  const capitalised = wordsIn(code).filter((word) => /^\p{Lu}/u.test(word));
  return new Set([...capitalised, ...(code.match(IMPORTS) ?? []).flatMap(wordsIn)]);
}

/** Tests whether the texts use a name. Members match in any spelling, as they do in scripts. */
function usedIn(texts: string[]): (name: string) => boolean {
  const fold = (word: string): string => word.replaceAll('_', '').toLowerCase();
  const members = new Set(texts.flatMap(wordsIn).map(fold));
  const names = fileNamesIn(texts);
  return (name) => (name.startsWith('.') ? members.has(fold(name.slice(1))) : names.has(name));
}
