// Failures as plain text, for Test Results and the Debug Console.

import type { CellOutcome, Verdict } from '../graders';
import { detailsOf, statusInWords } from '../graders/display';

const INDENT = 10;

/** Why a cell could not run at all. Undefined if it ran. */
export function whyUngraded({ ungraded, result, explanation }: CellOutcome): string | undefined {
  return ungraded ? (result?.reason ?? explanation?.message) : undefined;
}

/** Its first line stands alone beside the student's code, so that names the call. */
export function describeVerdict(verdict: Verdict): string {
  const { call, expected, actual, message, status } = verdict;
  const isShort = expected !== undefined && actual !== undefined && !/\n/.test(expected + actual);
  // A message that only repeats the values may spell them in another language.
  const isRepeat = message === undefined || /^Expected \S+ but got \S+\.$/.test(message);
  const what =
    isShort && isRepeat
      ? `Expected ${expected} but got ${actual}.`
      : (message ?? statusInWords(status));
  const details = detailsOf(verdict).flatMap((detail) =>
    'label' in detail
      ? [detail]
      : [
          { label: 'Expected', text: expected! },
          { label: 'Actual', text: actual! },
        ],
  );
  const rows = details.map(
    ({ label, text }) =>
      `${label}:`.padEnd(INDENT) +
      text.replace(/\n$/, '').replaceAll('\n', `\n${' '.repeat(INDENT)}`),
  );
  return [call === undefined || call.includes('\n') ? what : `${call}: ${what}`, ...rows].join(
    '\n',
  );
}
