// Classroom's three comparisons, in terms of `compare`. All of them first trim the output.

import type { CompareOptions } from '../../../model/comparison';
import type { Note } from '../differences';

/** An escape, a character class, or an anchor. */
const PATTERN_PIECE = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|[$^]/g;
/** Our `^` and `$` match at each line. Classroom's match only at the ends of the trimmed output. */
const ANCHORS: Record<string, string> = {
  '^': String.raw`(?<=(?<![^])\s*)(?!\s)`,
  $: String.raw`(?<!\s)(?=\s*(?![^]))`,
};

export interface ExpectedOutput {
  stdout?: string;
  compare?: CompareOptions;
  exitCode?: number;
}

/** Translates a test's expected output. Undefined if its pattern is invalid. */
export function expectationOf(
  { input, output, comparison }: { input: string; output: string; comparison: string },
  note: Note,
): ExpectedOutput | undefined {
  const expected = output.replaceAll('\r\n', '\n').trim();
  if (input === '' && output === '') return {};

  if (comparison === 'exact') {
    note(
      'Under "exact", Classroom ignores blank space before the output, and minds it at the end of a line inside it. Here it is the other way round.',
    );
    return { stdout: expected };
  }
  if (comparison === 'regex') return patternOf(output, note);

  if (!['', 'included'].includes(comparison))
    note(
      `"${comparison}" is not one of Classroom's comparisons. As there, it is taken for "included".`,
    );
  return containing(expected, note);
}

export function containing(expected: string, note: Note): ExpectedOutput {
  if (/^([-+]?\.?\d|inf)|\d(\.|e[-+]?)?$/i.test(expected))
    note(
      'Under "included", Classroom finds 3 in 13 or in 3.5. Here a part of a longer number does not count.',
    );
  return expected === ''
    ? {}
    : { stdout: expected, compare: { contains: true, whitespace: 'exact' } };
}

function patternOf(source: string, note: Note): ExpectedOutput | undefined {
  try {
    new RegExp(source);
  } catch {
    return undefined;
  }
  if (source === '') return {};
  note(
    'Under "regex", Classroom trims the output first. Here ^ and $ are rewritten to that effect, but the rest of a pattern can match blank space at either end, and . matches a whole emoji.',
  );
  return {
    stdout: source.replace(PATTERN_PIECE, (piece) => ANCHORS[piece] ?? piece),
    compare: { pattern: true, contains: true, whitespace: 'exact' },
  };
}
