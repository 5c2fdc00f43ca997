import { isUtf8 } from 'node:buffer';
import { lineStart as lineStartOf } from '../../compare/excerpt';
import { compareText, problemWith } from '../../compare/text';
import { decodeText } from '../../system/decode';
import { hashOf } from '../../system/hash';
import type { Field } from '../../system/yaml';
import type { Language } from '../../languages/language';
import type { CompareOptions } from '../../model/comparison';
import type { Explanation } from '../../model/result';
import type { CaseReader } from '../kind';

export function readCompare(field: Field): CompareOptions {
  const options = (field.data ?? {}) as CompareOptions;
  const problem = problemWith(options);
  if (problem) field.problem(problem);
  return options;
}

/** The accepted texts. Undefined when the case gives none, and the stream is then not checked. */
export function readGoldens(
  field: Field,
  reader: CaseReader,
  options: CompareOptions,
): string[] | undefined {
  if (!field.present) return undefined;
  return choicesOf(field).map((choice) => readGolden(choice, reader, options));
}

/** What a file that a program writes may be. */
export interface FileGoldens {
  goldens: string[];
  /** The hashes of the golden files that are not UTF-8, such as a picture. The very same bytes pass. */
  verbatim?: string[];
}

export function readFileGoldens(
  field: Field,
  reader: CaseReader,
  options: CompareOptions,
): FileGoldens {
  const verbatim: string[] = [];
  const goldens = choicesOf(field).map((choice) => {
    const bytes = choice.isMap ? reader.fixture(choice.get('file'))?.bytes : undefined;
    if (!bytes || isUtf8(bytes)) return readGolden(choice, reader, options);
    verbatim.push(hashOf(bytes));
    const { text, problem } = decodeText(bytes);
    return problem && bytes.includes(0) ? text : readGolden(choice, reader, options);
  });
  return { goldens, ...(verbatim.length > 0 && { verbatim }) };
}

function choicesOf(field: Field): Field[] {
  return field.get('anyOf').present ? field.get('anyOf').items() : [field];
}

function readGolden(field: Field, reader: CaseReader, options: CompareOptions): string {
  const golden = reader.text(field, options.whitespace === 'exact');
  const problem = problemWith(options) ? undefined : problemWith(options, golden);
  if (problem) field.problem(problem);
  return golden;
}

/** What a program writes is read as UTF-8, as what it prints is. */
export function explainNotUtf8(path: string, bytes: Uint8Array): Explanation | undefined {
  if (isUtf8(bytes)) return undefined;
  return { message: `The file ${path} is not UTF-8 text. Write it with the UTF-8 encoding.` };
}

/** Judges the text as it was printed, and explains it as it would read on any run. */
export function explainMismatch(
  goldens: string[],
  actual: string,
  options: CompareOptions,
  language: Language,
): Explanation | undefined {
  const mismatch = compareText(goldens, actual, options);
  const steady = mismatch ? language.steady(actual) : actual;
  return steady === actual ? mismatch : (compareText(goldens, steady, options) ?? mismatch);
}

/** Where in the whole text a mismatch is, and whether lines are missing there, as opposed to wrong. */
export function placeOfMismatch(
  whole: string,
  { difference, actual = '', expected = '' }: Explanation,
): { position: number; isGap: boolean } | undefined {
  if (!difference) return undefined;
  const { firstLine, offset } = difference.actual;
  const before = whole.split('\n', firstLine - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const start = whole.indexOf(actual.slice(0, offset), before);
  if (start < 0) return undefined;
  const lineStart = lineStartOf(actual, offset);
  const [line = ''] = actual.slice(lineStart).split('\n', 1);
  const [next] = actual.slice(lineStart).split('\n', 2).slice(1);
  const later = expected.slice(difference.expected.offset).split('\n').slice(1);
  // A wrong line is followed by the line that follows the right one.
  const isGap = line.trim() !== '' && later.includes(line) && next !== later[0];
  return { position: start + (isGap ? lineStart : offset), isGap };
}
