// A suite's files: where each lies beside the student's, and which of them only help the others.

import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import type { TextFile } from '../../model/exercise';
import { stemOf } from '../../model/paths';
import { unixLines } from '../../system/decode';
import { type Field, namesIn } from '../../system/yaml';
import { namesSource } from '../common/paths';
import { commonFolder, isAmong, mentions } from '../common/sources';
import type { CaseReader } from '../kind';

export interface SuiteFile extends TextFile {
  /** As problems name it. */
  shownAs: string;
  /** The other files use it, and any tests that it has are not this case's. */
  helper?: true;
  /** It holds only the doctests of the file that was named, which students must not have whole. */
  extracted?: true;
}

type Written = Omit<SuiteFile, 'path'>;

export function readFiles(field: Field, language: Language, reader: CaseReader): Written[] {
  const advice = `Give a file for each language, as suite: { ${language.id}: { file: ... } }.`;
  const files = namesIn(field).flatMap((name) => {
    const isText = language.doctests?.extensions.includes(posix.extname(name.source()));
    const fixture = (isText || namesSource(name, language, advice)) && reader.fixture(name);
    return fixture ? { shownAs: fixture.shownAs, text: unixLines(fixture.text(language)) } : [];
  });
  if (new Set(files.map(({ shownAs }) => shownAs)).size < files.length)
    field.problem('A file is listed twice. Remove one.');
  return files;
}

/** `cases` has the files of each of the exercise's suites in this language. */
export async function placeFiles(
  written: Written[],
  cases: Written[][],
  language: Language,
  reader: CaseReader,
): Promise<SuiteFile[]> {
  const handedIn = reader.setups[language.id]?.files ?? [];
  const helpers = helpersAmong(written, cases);
  const files = await Promise.all(
    written.map(async (file): Promise<Written & { path?: string }> => {
      const { shownAs, text } = file;
      const subject = handedIn.find((path) => posix.basename(path) === posix.basename(shownAs));
      if (helpers.has(file) && !subject) return { ...file, helper: true };
      const tests = await language.doctests?.testsOf({ path: shownAs, text }, subject);
      const isSource = language.extensions.includes(posix.extname(shownAs));
      if (tests === undefined && !isSource)
        reader.report({
          file: shownAs,
          message: 'This has no doctest. Add one, or list it under "inputs".',
        });
      if (tests === undefined || (isSource && !subject)) return { ...file, text: tests ?? text };
      const path = `doctest_${stemOf(shownAs).replace(/\W/g, '_')}${language.extensions[0]}`;
      return { shownAs, text: tests, path, ...(subject && { extracted: true }) };
    }),
  );

  // The files keep their places relative to each other, so that they can import each other.
  const root = commonFolder(files.filter(({ path }) => !path).map(({ shownAs }) => shownAs));
  const placed = files.map((file) => ({ path: file.shownAs.slice(root.length), ...file }));
  // Mocha's users often test deque.js in test/deque.js, which must not take the student's place.
  const isNamesake = placed.some((file) => isAmong(handedIn, file) && !isLikeTest(file));
  return isNamesake ? placed.map((file) => ({ ...file, path: `test/${file.path}` })) : placed;
}

/** Students may hand in tests of their own under the name of the instructor's. */
function isLikeTest({ path }: TextFile): boolean {
  return /^[tT]est[_A-Z]|(Tests?|[._](test|spec))\./.test(posix.basename(path));
}

/** The files that the tests use, where no runner would look for tests or another case runs them. */
function helpersAmong(files: Written[], cases: Written[][]): Set<Written> {
  const isUsedIn = (all: Written[], file: Written): boolean =>
    all.some((other) => other !== file && uses(other, file));
  const isAnotherCases = ({ shownAs }: Written): boolean =>
    cases.some((all) => all.some((file) => file.shownAs === shownAs && !isUsedIn(all, file)));
  const mayHelp = (file: Written): boolean =>
    isUsedIn(files, file) && (!/test|spec/i.test(stemOf(file.shownAs)) || isAnotherCases(file));

  const isLoaded = ({ shownAs }: Written): boolean => /^(__\w+__|conftest)$/.test(stemOf(shownAs));
  const helpers = new Set(files.filter(isLoaded));
  const reached = new Set(files.filter((file) => !mayHelp(file)));
  for (const user of reached) {
    for (const file of files.filter((one) => !reached.has(one) && uses(user, one))) {
      reached.add(file);
      helpers.add(file);
    }
  }
  return helpers;
}

/** A comment is no use, and nor is `Name.class`, by which a JUnit suite runs another's tests. */
function uses({ text }: Written, { shownAs }: Written): boolean {
  const code = text.replace(/(\/\/|#).*|\/\*[^]*?\*\/|\w+\.class\b/g, '');
  const imports = code.match(/^.*\b(import|from|require)\b.*$/gm)?.join('\n') ?? '';
  const isClassName = /^\p{Lu}/u.test(stemOf(shownAs));
  return mentions({ text: isClassName ? code : imports }, { path: shownAs });
}
