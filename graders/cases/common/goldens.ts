import { compareText, problemWith } from '../../compare/text';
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
  const choices = field.get('anyOf').present ? field.get('anyOf').items() : [field];
  return choices.map((choice) => {
    const golden = reader.text(choice, options.whitespace === 'exact');
    const problem = problemWith(options) ? undefined : problemWith(options, golden);
    if (problem) choice.problem(problem);
    return golden;
  });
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

/** Where in the whole text a mismatch's line starts. */
export function offsetOfMismatch(actual: string, mismatch: Explanation): number {
  if (!mismatch.difference) return actual.length;
  const { firstLine, offset } = mismatch.difference.actual;
  const line = firstLine + (mismatch.actual ?? '').slice(0, offset).split('\n').length - 1;
  return actual.split('\n', line - 1).reduce((total, text) => total + text.length + 1, 0);
}
