// A student's tests run beside the reference, so any text that they report could be a piece of it.
// Feedback repeats only text that stands in the student's own test files, and single numbers.

import type { Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import type { NamedTest, TestVerdict } from '../suite-context';

const MAX_NAME = 200;
const MAX_VALUE = 200;
const PLAIN =
  /^(-?\d{1,10}(\.\d{1,17})?|[tT]rue|[fF]alse|null|None|undefined|NaN|\[\]|\{\}|''|"")$/;
const WELL_KNOWN = new RegExp(
  `^(${[
    '(Type|Value|Key|Index|Attribute|Name|ZeroDivision|Runtime|Range|Reference|FileNotFound)?Error',
    '(NullPointer|Illegal(Argument|State)|(Array|String)?IndexOutOfBounds|NoSuchElement|Arithmetic|ClassCast|NumberFormat|UnsupportedOperation|ConcurrentModification|Runtime)?Exception',
  ].join('|')})$`,
);
const CAUSES: Partial<Record<Verdict['status'], string>> = {
  error: 'it threw an exception',
  exited: 'it ended the program',
  timeout: 'it ran out of time',
  memory: 'it ran out of memory',
  'output-limit': 'it printed too much',
  limit: 'it went over a limit',
  'not-compiled': 'it does not compile',
  'not-found': 'it uses a name that the solution does not have, or calls it with other arguments',
};

const standsIn = (files: SourceFile[], piece: string): boolean =>
  files.some(({ text }) => text.includes(piece));

/** A name is often put together from titles and parameters, so this takes its longest written part. */
export function nameOf({ name }: NamedTest, files: SourceFile[]): string {
  const words = [...name.slice(0, MAX_NAME).matchAll(/[\p{L}\p{N}_]+/gu)];
  const [longest] = words
    .flatMap((first, at) =>
      words.slice(at).map((last) => name.slice(first.index, last.index + last[0].length)),
    )
    .sort((a, b) => b.length - a.length)
    .filter((piece) => standsIn(files, piece));
  return longest ? `Your test "${longest}"` : 'One of your tests';
}

export function explain(what: string, found: TestVerdict, files: SourceFile[]): Verdict {
  const { status, expected, actual, exception } = found;
  const isSafe = (value?: string): boolean =>
    !!value &&
    value.length <= MAX_VALUE &&
    (PLAIN.test(value) || standsIn(files, value.replace(/^(['"])(.*)\1$/, '$2')));
  const trace = found.trace
    ?.filter(({ file, line }) =>
      files.some(({ path, text }) => path === file && line > 0 && line <= text.split('\n').length),
    )
    .slice(0, 1)
    .map(({ file, line }) => ({ file, line }));
  const isNamed = exception && (WELL_KNOWN.test(exception) || isSafe(exception));
  const cause = isNamed ? `it threw ${exception}` : CAUSES[status];
  return {
    status,
    message: `${what}${cause ? `: ${cause}` : ''}.`,
    ...(isSafe(expected) && isSafe(actual) && { expected, actual }),
    trace,
  };
}
