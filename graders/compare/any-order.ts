import type { CompareOptions } from '../model/comparison';
import { pairUntilStuck, UNPAIRED, type Pairing } from './bipartite';
import { search } from './containing';
import { lineNumber, quote } from './excerpt';
import { firstLeftOver, pairUp } from './matching';
import { isApproximate, numeralFits, SLOT } from './numerals';
import type { Mismatch, Segment, NormalForm } from './normal-form';

export function compareInAnyOrder(
  golden: NormalForm,
  output: NormalForm,
  options: CompareOptions,
): Mismatch | undefined {
  const { wanted, found, pairing } = pairSegments(golden, output, options);
  const missing = wanted[pairing.indexOf(UNPAIRED)];
  const extra = options.contains ? undefined : found[firstLeftOver(pairing, found.length)];
  const expected = golden.startOf(missing?.start ?? golden.text.length);
  const actual = output.startOf(extra?.start ?? output.text.length);
  if (!missing && !extra) {
    const hasBreak = output.text.endsWith('\n');
    if (options.whitespace !== 'exact' || options.contains) return undefined;
    if (hasBreak === golden.text.endsWith('\n')) return undefined;
    const message = `The output should ${hasBreak ? 'not ' : ''}end with a line break.`;
    return { expected, actual, message };
  }

  const sentences = [];
  const unit = options.whitespace === 'collapse' ? 'word' : 'line';
  const name = (form: NormalForm, { start, text }: Segment): string => {
    const [from, to] = [form.startOf(start), form.endOf(start + text.length)];
    return text === '' ? 'an empty line' : `the ${unit} ${quote(form.plain.slice(from, to))}`;
  };
  if (missing) {
    const often = found.some((segment) => isSame(segment, missing));
    sentences.push(
      `The output ${often ? 'has too few of' : 'is missing'} ${name(golden, missing)}.`,
    );
  }
  if (extra) {
    const often = wanted.some((segment) => isSame(segment, extra));
    const place = `On line ${lineNumber(output.plain, actual)}, ${name(output, extra)}`;
    sentences.push(`${place} ${often ? 'comes once too often' : 'is not expected'}.`);
  }
  const message = `${sentences.join(' ')} The order does not matter.`;
  return { expected, actual, message };
}

/** For `contains`: the offset in the output's normal form at which the last match ends. */
export function findInAnyOrder(
  golden: NormalForm,
  output: NormalForm,
  options: CompareOptions,
): number | undefined {
  const { wanted, found, pairing } = pairSegments(golden, output, options);
  if (pairing.includes(UNPAIRED)) return undefined;
  return wanted.reduce(
    (end, segment, i) =>
      Math.max(end, search(segment, found[pairing[i]!]!, output, options.tolerance).end!),
    0,
  );
}

function pairSegments(
  golden: NormalForm,
  output: NormalForm,
  options: CompareOptions,
): { wanted: Segment[]; found: Segment[]; pairing: Pairing } {
  const { tolerance } = options;
  const wanted = segmentsOf(golden, options);
  const found = segmentsOf(output, options);
  const pairing = pairUp(wanted, found, {
    shapeOf: tolerance ? shapesWithIntegers(wanted) : ({ text }) => text,
    near: tolerance && {
      tolerance,
      numbersOf: ({ numerals }) => numerals.map(Number),
      fits: (a, b) => a.numerals.every((each, i) => numeralFits(each, b.numerals[i]!, tolerance)),
    },
  });
  if (options.contains && pairing.includes(UNPAIRED)) {
    // A line may also stand inside a longer one, as it does after a prompt.
    const fits = (i: number, j: number): boolean =>
      found[j]!.text.includes(wanted[i]!.text) &&
      search(wanted[i]!, found[j]!, output, tolerance).end !== undefined;
    pairUntilStuck(pairing, { actualCount: found.length, windowOf: () => [0, found.length], fits });
  }
  return { wanted, found, pairing };
}

function segmentsOf({ text, numerals }: NormalForm, { whitespace }: CompareOptions): Segment[] {
  const segments: Segment[] = [];
  const separator = whitespace === 'collapse' ? ' ' : '\n';
  for (let start = 0, used = 0; start < text.length;) {
    const next = text.indexOf(separator, start);
    const segment = text.slice(start, next < 0 ? undefined : next);
    const count = numerals.length && segment.split(SLOT).length - 1;
    if (segment !== '' || whitespace !== 'ignore') {
      segments.push({ start, text: segment, numerals: numerals.slice(used, used + count) });
    }
    start += segment.length + 1;
    used += count;
  }
  return segments;
}

/** Makes the key that lines are grouped by. It includes the numerals that must match exactly. */
function shapesWithIntegers(wanted: Segment[]): (segment: Segment) => string {
  const approximate = new Map<string, boolean[]>();
  for (const { text, numerals } of wanted) {
    const columns = approximate.get(text) ?? [];
    numerals.forEach((numeral, i) => (columns[i] ||= isApproximate(numeral)));
    approximate.set(text, columns);
  }
  return ({ text, numerals }) => {
    const columns = approximate.get(text);
    return `${text}\n${numerals.filter((_, i) => !columns?.[i]).join(' ')}`;
  };
}

function isSame(a: Segment, b: Segment): boolean {
  return a.text === b.text && a.numerals.every((numeral, i) => numeral === b.numerals[i]);
}
