import type { Language } from '../../languages/language';
import { mayCarryPoints, termsOf, totalOf } from './conventions';
import type { SuiteFile } from './files';

const SKIPS = ['Disabled', 'Ignore', 'skip'];
const EXPECTS_FAILURE = ['expectedFailure', 'xfail'];

/** The sum of the tests' own points, where their text tells it. */
export async function writtenTotal(
  files: SuiteFile[],
  language: Language,
  runsSkipped: boolean,
): Promise<number | undefined> {
  const textsOf = (isHelper: boolean): string[] =>
    files.filter(({ helper = false }) => helper === isHelper).map(({ text }) => text);
  const texts = files.map(({ text }) => text);
  if (!language.writtenMarks || !mayCarryPoints(texts)) return undefined;
  const off = [...EXPECTS_FAILURE, ...(runsSkipped ? [] : SKIPS)];
  const tests = (await language.writtenMarks(textsOf(false), textsOf(true)))
    .filter((marks) => !marks.some(({ name }) => off.includes(name)))
    .map((marks) => termsOf(marks, texts));
  const total = totalOf(tests.filter(({ isNoTest }) => !isNoTest));
  return total !== undefined && total >= 0 ? total : undefined;
}
