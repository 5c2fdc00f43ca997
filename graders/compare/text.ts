import type { CompareOptions } from '../model/comparison';
import type { Explanation } from '../model/result';
import { compareInAnyOrder, findInAnyOrder } from './any-order';
import { compareContaining, search } from './containing';
import { excerpt, shorten } from './excerpt';
import { compareInOrder } from './in-order';
import { comparePattern, matchPattern, problemWithPattern } from './pattern';
import { plainText, normalize, type Mismatch } from './normal-form';

/** Longer texts are not compared again just to improve a message. */
const WORTH_RETRYING = 50_000;

/** Undefined if any golden matches. Otherwise, how the output differs from the closest one. */
export function compareText(
  goldens: string[],
  actual: string,
  options: CompareOptions,
): Explanation | undefined {
  if (goldens.length === 0) throw new RangeError('There is no expected text to compare with.');
  const output = plainText(actual, options).text;
  const failures = [];
  for (const text of goldens) {
    const golden = plainText(text, options).text;
    const mismatch = mismatchOf(golden, output, options);
    if (!mismatch) return undefined;
    failures.push({ golden, mismatch, distance: 0 });
  }
  if (failures.length > 1) {
    for (const failure of failures) failure.distance = wordsApart(failure.golden, output, options);
    failures.sort((a, b) => a.distance - b.distance || b.mismatch.actual - a.mismatch.actual);
  }

  const { golden, mismatch } = failures[0]!;
  const message =
    describeEmptyText(golden, output, options) ??
    mismatch.message + describeNearMiss(golden, output, options);
  if (mismatch.unmarked) return { message, expected: shorten(golden), actual: shorten(output) };
  const [wanted, found] = [excerpt(golden, mismatch.expected), excerpt(output, mismatch.actual)];
  const difference = { expected: wanted.place, actual: found.place };
  return { message, expected: wanted.text, actual: found.text, difference };
}

/** The offset in `actual` just after the first place that holds the expected text. */
export function findText(
  expected: string,
  actual: string,
  options: CompareOptions,
): number | undefined {
  const golden = plainText(expected, options).text;
  const output = plainText(actual, options);
  const ends = waysToMatch({ ...options, contains: true })
    .map((way) => endOfMatch(golden, output.text, way))
    .filter((end) => end !== undefined);
  return ends.length === 0 ? undefined : output.endOf(Math.min(...ends));
}

/** Why these options cannot be used, alone or with this golden. */
export function problemWith(options: CompareOptions, golden?: string): string | undefined {
  const { tolerance, pattern } = options;
  if (tolerance) {
    const bounds = [tolerance.absolute, tolerance.relative].filter((bound) => bound !== undefined);
    if (bounds.length === 0) return 'A tolerance needs `absolute`, `relative` or both.';
    if (bounds.some((bound) => !Number.isFinite(bound) || bound < 0)) {
      return 'A tolerance must be a number that is 0 or more.';
    }
  }
  if (pattern && (tolerance || options.order === 'any')) {
    const other = tolerance ? '`tolerance`' : '`order: any`';
    return `\`pattern\` cannot be combined with ${other}. Remove one of them.`;
  }
  if (golden === undefined) return undefined;
  const plain = plainText(golden, options).text;
  if (options.contains && normalize(plain, options).text === '') {
    return 'Every output contains an empty text. Write the text to look for, or remove `contains`.';
  }
  return pattern ? problemWithPattern(plain) : undefined;
}

/**
 * The options, then their stricter forms that could pass where they do not: allowing a tolerance
 * or any order must never fail an output. Under `ignore`, for one, "1 000" is two numbers.
 */
function waysToMatch(options: CompareOptions): CompareOptions[] {
  const ways = [options];
  if (!options.contains && options.whitespace !== 'ignore') return ways;
  if (options.tolerance) ways.push({ ...options, tolerance: undefined });
  if (options.order === 'any') ways.push(...waysToMatch({ ...options, order: 'exact' }));
  return ways;
}

function mismatchOf(golden: string, output: string, options: CompareOptions): Mismatch | undefined {
  if (options.pattern) return comparePattern(golden, output, options);
  if (golden === output) return undefined;
  let first: Mismatch | undefined;
  for (const way of waysToMatch(options)) {
    const inOrder = way.contains ? compareContaining : compareInOrder;
    const compare = way.order === 'any' ? compareInAnyOrder : inOrder;
    const mismatch = compare(normalize(golden, way), normalize(output, way), way);
    if (!mismatch) return undefined;
    first ??= mismatch;
  }
  return first;
}

function endOfMatch(golden: string, output: string, options: CompareOptions): number | undefined {
  if (options.pattern) return matchPattern(golden, output, options);
  const [wanted, found] = [normalize(golden, options), normalize(output, options)];
  const end =
    options.order === 'any'
      ? findInAnyOrder(wanted, found, options)
      : search(wanted, found, found, options.tolerance).end;
  return end === undefined ? undefined : found.endOf(end);
}

/** For a comparison with no first difference: says so if only case or spacing differs. */
function describeNearMiss(golden: string, output: string, options: CompareOptions): string {
  if (!options.contains && !options.pattern && options.order !== 'any') return '';
  const passesWith = (change: CompareOptions): boolean =>
    !mismatchOf(golden, output, { ...options, ...change });
  if (golden.length + output.length > WORTH_RETRYING) return '';
  if (passesWith({ case: 'ignore' })) return ' Only upper and lower case differ.';
  return passesWith({ whitespace: 'ignore' }) ? ' Only the spacing differs.' : '';
}

function describeEmptyText(
  golden: string,
  output: string,
  options: CompareOptions,
): string | undefined {
  if (output === '') return 'Nothing was printed.';
  const { whitespace } = options;
  if (normalize(output, { whitespace }).text === '') return 'Nothing was printed but blank space.';
  if (normalize(golden, { whitespace }).text === '') return 'Nothing should be printed here.';
  return undefined;
}

/** How many words one text has and the other lacks. It picks the golden that a student aimed at. */
function wordsApart(golden: string, output: string, options: CompareOptions): number {
  const surplus = new Map<string, number>();
  const count = (text: string, step: number): void => {
    const words = normalize(text, { case: options.case, whitespace: 'collapse' }).text.split(' ');
    for (const word of words) surplus.set(word, (surplus.get(word) ?? 0) + step);
  };
  count(golden, 1);
  count(output, -1);
  let distance = 0;
  for (const each of surplus.values()) distance += Math.max(each, options.contains ? 0 : -each);
  return distance;
}
