import type { CompareOptions, Tolerance } from '../model/comparison';
import { quote } from './excerpt';
import { matchingLength, mismatchAt } from './in-order';
import { numeralFits, SLOT } from './numerals';
import type { Mismatch, Segment, NormalForm } from './normal-form';

/** Offsets are into the output's normal form. */
interface SearchResult {
  /** Just after the first match. */
  end?: number;
  /** Where the longest prefix of the golden occurs. */
  nearest: number;
}

/**
 * Looks for a piece of the golden in a piece of the output. Knuth, Morris and Pratt's method
 * stays linear where `indexOf` would not, as when many overlapping matches are turned down.
 */
export function search(
  wanted: Segment,
  within: Segment,
  output: NormalForm,
  tolerance?: Tolerance,
): SearchResult {
  const { length } = wanted.text;
  if (length === 0) return { end: within.start, nearest: within.start };
  const borders = bordersOf(wanted.text);
  const numeralsFit = numeralChecker(wanted, within, tolerance);
  const opensWithNumber = /^(?:[-+]?\.?\d|inf)/i.test(wanted.text);
  const closesWithNumber = /\d(?:\.|e[-+]?)?$/i.test(wanted.text.slice(-3));
  let nearest = within.start;
  let longest = 0;
  let matched = 0;
  let numeralsSeen = 0;
  for (let i = 0; i < within.text.length; i++) {
    const character = within.text[i];
    if (character === SLOT) numeralsSeen++;
    while (matched > 0 && wanted.text[matched] !== character) matched = borders[matched - 1]!;
    if (wanted.text[matched] === character) matched++;
    const end = within.start + i + 1;
    if (matched > longest) [longest, nearest] = [matched, end - matched];
    if (
      matched === length &&
      !(opensWithNumber && output.splitsNumber(output.startOf(end - length))) &&
      !(closesWithNumber && output.splitsNumber(output.endOf(end))) &&
      numeralsFit(numeralsSeen - wanted.numerals.length)
    ) {
      return { end, nearest };
    }
  }
  return { nearest };
}

export function compareContaining(
  golden: NormalForm,
  output: NormalForm,
  options: CompareOptions,
): Mismatch | undefined {
  const { end, nearest } = search(golden, output, output, options.tolerance);
  if (end !== undefined) return undefined;

  const missing = `The output does not contain ${quote(golden.plain.trim() || golden.plain)}.`;
  const agreed = matchingLength(golden, output, nearest, options.tolerance);
  if (agreed === golden.text.length) {
    const message = `${missing} Part of a longer number does not count.`;
    return { expected: golden.startOf(0), actual: output.startOf(nearest), message };
  }
  // A letter or two in common is chance, and pointing at it would mislead.
  if (agreed < Math.min(golden.text.length / 2, 12)) {
    return { expected: 0, actual: 0, message: missing, unmarked: true };
  }
  const mismatch = mismatchAt(golden, output, nearest, agreed, options);
  return { ...mismatch, message: `${missing} ${mismatch.message}` };
}

/** The failure function: for each prefix, the length of its longest proper border. */
function bordersOf(text: string): Uint32Array {
  const borders = new Uint32Array(text.length);
  for (let i = 1, border = 0; i < text.length; i++) {
    while (border > 0 && text[i] !== text[border]) border = borders[border - 1]!;
    if (text[i] === text[border]) border++;
    borders[i] = border;
  }
  return borders;
}

/** Tests the wanted numerals against those of `within`, from a given one on. */
function numeralChecker(
  wanted: Segment,
  within: Segment,
  tolerance?: Tolerance,
): (first: number) => boolean {
  // In repetitive text, the pair that failed at one offset often fails at the next: try it first.
  let lastWanted = 0;
  let lastFound = 0;
  return (first) => {
    const mismatches = (i: number): boolean =>
      i >= 0 &&
      i < wanted.numerals.length &&
      !numeralFits(wanted.numerals[i]!, within.numerals[first + i]!, tolerance);
    if (mismatches(lastWanted) || mismatches(lastFound - first)) return false;
    const wrong = wanted.numerals.findIndex((_, i) => mismatches(i));
    [lastWanted, lastFound] = [wrong, first + wrong];
    return wrong < 0;
  };
}
