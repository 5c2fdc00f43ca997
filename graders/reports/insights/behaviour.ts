// What a student's code did in a part, in words that are the same for everyone who did the same.

import { fellShort } from '../../model/full-marks';
import { listed } from '../../model/listed';
import type { PartResult, PartStatus, TextPlace } from '../../model/result';
import { shorten } from '../characters';
import { statusInWords } from '../wording';

export interface Behaviour {
  /** Equal for the same behaviour, in whichever language. */
  key: string;
  /** The verb phrase between "31 students" and the part's name. */
  words: string;
  /** What the golden has in its place. */
  instead?: string;
  /** The code returned or threw, so a different golden could have passed it. */
  isAnswer: boolean;
}

const QUOTED = 60;
const NEUTRAL: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
const FAULTS = new Map<PartStatus, string>([
  ['not-compiled', 'have code that does not compile, in'],
  ['not-found', 'lack a class or member that is needed in'],
  ['timeout', 'run out of time in'],
  ['memory', 'run out of memory in'],
  ['output-limit', 'print too much in'],
  ['exited', 'end the program early in'],
]);

/** Undefined for a part that did nothing wrong, or never ran because of another. */
export function behaviourOf(part: PartResult): Behaviour | undefined {
  const { status, message = '' } = part;
  if (!fellShort(part) || status === 'blocked') return undefined;
  const told = (words: string, isAnswer: boolean): Behaviour => ({ key: words, words, isAnswer });
  const rules = [
    ...new Set(part.findings?.map(({ rule, message }) => rule ?? gist(message))),
  ].sort();
  if (rules.length > 0) {
    const words = `break the rule${rules.length > 1 ? 's' : ''} ${listed(rules, 3)} in`;
    return { key: JSON.stringify(rules), words, isAnswer: false };
  }
  if (status === 'failed') {
    // A part with no call is a rule, which has no golden.
    return wrongAnswer(part) ?? told(`are told "${gist(message)}" in`, part.call !== undefined);
  }
  if (status === 'error') {
    const type = /threw ([\w$.]+)(?::|$)/.exec(message)?.[1];
    return told(`throw ${type ?? 'an exception'} in`, true);
  }
  return told(FAULTS.get(status) ?? `are stopped (${statusInWords(status)}) in`, false);
}

function wrongAnswer({ expected, actual, difference, call }: PartResult): Behaviour | undefined {
  if (actual === undefined) return undefined;
  if (difference) {
    const got = lineAt(actual, difference.actual);
    const wanted = lineAt(expected ?? '', difference.expected);
    return {
      key: JSON.stringify([wanted.number, rounded(got.text.trimEnd())]),
      words: `give ${got.quoted}${actual.trimEnd().includes('\n') || got.number > 1 ? ` as line ${got.number}` : ''} for`,
      instead: wanted.quoted,
      isAnswer: true,
    };
  }
  const instead = expected === undefined ? undefined : shorten(neutral(expected), QUOTED);
  const thrown = /^throws ([\w$.]+)/.exec(actual)?.[1];
  if (thrown)
    return { key: `throws ${thrown}`, words: `throw ${thrown} in`, instead, isAnswer: true };
  const value = neutral(actual);
  return {
    // A test with several assertions can give the same value at different ones.
    key: JSON.stringify([rounded(value), rounded(neutral(expected ?? ''))]),
    words: `${call?.endsWith(')') && !actual.includes('\n') ? 'return' : 'give'} ${shorten(value, QUOTED)} for`,
    instead,
    isAnswer: true,
  };
}

/** The line that holds the first difference. Later ones tend to follow from it. */
function lineAt(
  excerpt: string,
  { offset, firstLine }: TextPlace,
): { text: string; number: number; quoted: string } {
  const before = excerpt.slice(0, offset).split('\n');
  const text = before.at(-1)! + excerpt.slice(offset).split('\n', 1)[0]!;
  const from = Math.max(0, before.at(-1)!.length - (QUOTED * 2) / 3);
  const shown = text.length > QUOTED && from > 0 ? `…${text.slice(from).toWellFormed()}` : text;
  const quoted = text === '' ? 'nothing' : `"${shorten(shown, QUOTED)}"`;
  return { text, number: firstLine + before.length - 1, quoted };
}

/** A value as JavaScript writes it. Strings are left alone. */
function neutral(value: string): string {
  return value.replace(
    /"(?:[^"\\]|\\.)*"|\b(?:True|False|None)\b/g,
    (word) => NEUTRAL[word] ?? word,
  );
}

/** Rounds fractions, since right code differs in the last digits and in writing `2.0`. */
function rounded(text: string): string {
  return text.replace(/\d+\.\d+/g, (number) => String(Number(Number(number).toPrecision(10))));
}

/** A message's first line, without the line numbers that differ from student to student. */
function gist(message: string): string {
  const [first = ''] = message.split('\n');
  return shorten(
    first.replace(/,? \(?(?:(?:at|on|in) )?(?:\S+\.\w+:\d+|(?:cell \d+, )?line \d+)\)?/g, ''),
    2 * QUOTED,
  );
}
