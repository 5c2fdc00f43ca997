// Names the first difference between two texts in words that a beginner can act on.

import type { CompareOptions } from '../model/comparison';
import { lineEnd, lineNumber, lineStart, quote, shorten, snapToCharacter } from './excerpt';
import { isApproximate } from './numerals';
import { normalize, type Mismatch } from './normal-form';
import { describeTolerance } from './tolerance';

/** One of the two texts, at the first difference. */
export interface Side {
  text: string;
  offset: number;
  /** The rest of the text is only what the options ignore. */
  ended: boolean;
}

/** How many lines in a row can be recognized as missing or extra. */
const LOOKAHEAD = 20;

const CHARACTER_NAMES: Record<string, string> = {
  '\0': 'a NUL character',
  '\t': 'a tab',
  '\n': 'a line break',
  '\r': 'a carriage return',
  '\x1b': 'an escape character (as in a colour code)',
  ' ': 'a space',
  '\u00a0': 'a no-break space',
  '\u00ad': 'a soft hyphen',
  '\u200b': 'a zero-width space',
  '\u202f': 'a narrow no-break space',
  '\ufeff': 'a byte-order mark',
  '\ufffd': 'a byte that is not valid UTF-8',
};

const HARD_TO_SEE = /(?![ \n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\ufffd]/u;

export function diagnose(expected: Side, actual: Side, options: CompareOptions): Mismatch {
  const byLines = options.whitespace !== 'collapse' && options.whitespace !== 'ignore';
  const ending = diagnoseEnding(expected, actual, byLines);
  if (ending) return ending;
  const line = lineNumber(actual.text, actual.offset);
  const message =
    hiddenCharacter(expected, actual, line) ??
    (byLines && !options.contains ? wholeLines(expected, actual, line, options) : undefined) ??
    withinLine(expected, actual, line, byLines);
  return { expected: expected.offset, actual: actual.offset, message };
}

export function diagnoseNumber(
  expected: Side,
  actual: Side,
  wanted: string,
  found: string,
  { tolerance = {} }: CompareOptions,
): Mismatch {
  const demand = isApproximate(wanted) ? `${describeTolerance(tolerance)} of` : 'exactly';
  const line = lineNumber(actual.text, actual.offset);
  const message = `On line ${line}, the number ${shorten(found, 40)} should be ${demand} ${shorten(wanted, 40)}.`;
  return { expected: expected.offset, actual: actual.offset, message };
}

/** Explains the case where one text ends early, at the end of a line or word. */
function diagnoseEnding(expected: Side, actual: Side, byLines: boolean): Mismatch | undefined {
  if (!expected.ended && !actual.ended) return undefined;
  const longer = expected.ended ? actual : expected;
  const rest = longer.text.slice(longer.offset);
  const atLineStart = longer.text[longer.offset - 1] === '\n';
  if (!atLineStart && !(byLines ? /^\n/ : /^[ \t-\f]/).test(rest)) return undefined;

  const lastLine = lineNumber(actual.text, actual.offset - 1);
  if (rest === '\n' && !atLineStart) {
    const should = expected.ended ? 'should not' : 'should';
    const message = `The output ${should} end with a line break after line ${lastLine}.`;
    return { expected: expected.offset, actual: actual.offset, message };
  }

  const skipsBreak = byLines && !atLineStart;
  const onward = longer.offset + (byLines ? Number(skipsBreak) : rest.search(/[^ \t-\f]/));
  const next = longer.text.slice(onward, lineEnd(longer.text, onward));
  if (expected.ended) {
    const what = rest.trim() ? 'extra text' : 'an extra empty line';
    const message = `The output should end sooner: there is ${what} on line ${lineNumber(actual.text, onward)}.`;
    return { expected: afterBreak(expected, skipsBreak), actual: onward, message };
  }
  const what = next.trim() ? quote(next) : 'an empty line';
  const message = `The output ends early, after line ${lastLine}: ${what} should come next.`;
  return { expected: onward, actual: afterBreak(actual, skipsBreak), message };
}

/** A text that lacks a line is marked where that line would start. */
function afterBreak({ text, offset }: Side, skip: boolean): number {
  return skip ? Math.min(lineEnd(text, offset) + 1, text.length) : offset;
}

function hiddenCharacter(expected: Side, actual: Side, line: number): string | undefined {
  const [wanted, found] = [characterAt(expected), characterAt(actual)];
  if (found === '\r' && wanted === '\n')
    return `Line ${line} ends with \\r, but should end with \\n alone.`;
  if (wanted === '\r' && found === '\n')
    return `Line ${line} ends with \\n alone, but should have \\r there.`;
  if (!HARD_TO_SEE.test(wanted) && !HARD_TO_SEE.test(found)) return undefined;
  if (wanted === '' || wanted === '\n') return `Line ${line} has ${nameOf(found)} at its end.`;
  if (found === '' || found === '\n') return `Line ${line} ends where ${nameOf(wanted)} should be.`;
  return `Line ${line} has ${nameOf(found)} where ${nameOf(wanted)} should be.`;
}

/** Lines that are missing, extra or swapped. */
function wholeLines(
  expected: Side,
  actual: Side,
  line: number,
  options: CompareOptions,
): string | undefined {
  const [wanted, found] = [linesFrom(expected, options), linesFrom(actual, options)];
  if (wanted[0] === found[1] && wanted[1] === found[0] && wanted[0] !== wanted[1]) {
    return `Lines ${line} and ${line + 1} are in the wrong order.`;
  }
  // Require two matching lines after the gap, since one may match by chance.
  const resumes = (longer: string[], shorter: string[], skipped: number): boolean =>
    skipped < longer.length && longer[skipped] === shorter[0] && longer[skipped + 1] === shorter[1];
  for (let count = 1; count <= LOOKAHEAD; count++) {
    if (resumes(wanted, found, count)) {
      const first = lineAt(expected).trim() === '' ? 'an empty line' : quote(lineAt(expected));
      return count === 1
        ? `A line is missing: line ${line} should be ${first}.`
        : `${count} lines are missing: line ${line} should be ${first}.`;
    }
    if (resumes(found, wanted, count)) {
      if (count > 1) return `Lines ${line} to ${line + count - 1} are extra.`;
      return `Line ${line} is an extra ${found[0] === '' ? 'empty ' : ''}line.`;
    }
  }
  return undefined;
}

function withinLine(expected: Side, actual: Side, line: number, byLines: boolean): string {
  const [wanted, found] = [restOfLine(expected), restOfLine(actual)];
  const squeeze = (text: string): string => text.replace(/[ \t]+/g, '');
  if (wanted !== found && wanted.toLowerCase() === found.toLowerCase()) {
    return `Line ${line} differs only in upper and lower case: ${contrast(expected, actual)}.`;
  }
  if (wanted !== found && wanted.slice(0, 200).normalize() === found.slice(0, 200).normalize()) {
    return `Line ${line} looks right, but an accented letter is made of other Unicode characters.`;
  }
  if (byLines && squeeze(wanted) === squeeze(found)) {
    const surplus = found.search(/[^ ]|$/) - wanted.search(/[^ ]|$/);
    const spaces = Math.abs(surplus) === 1 ? '1 space' : `${Math.abs(surplus)} spaces`;
    const place = squeeze(found) === '' ? ' at its end' : '';
    return `Line ${line} differs only in spacing: it has ${spaces} too ${surplus > 0 ? 'many' : 'few'}${place}.`;
  }
  if (byLines && found === '') {
    if (lineAt(actual) === '') return `Line ${line} is empty, but should be ${quote(wanted)}.`;
    return `Line ${line} ends early: ${quote(wanted)} should come next.`;
  }
  if (byLines && wanted === '') {
    if (lineAt(expected) === '') return `Line ${line} should be empty.`;
    return `Line ${line} should end before ${quote(found)}.`;
  }
  return `Line ${line} differs: ${contrast(expected, actual)}.`;
}

function contrast(expected: Side, actual: Side): string {
  const [wanted, found] = [wordAt(expected), wordAt(actual)];
  if (wanted !== '' && found !== '' && wanted !== found) {
    return `expected ${quote(wanted)} but found ${quote(found)}`;
  }
  return `expected ${nameOf(characterAt(expected))} but found ${nameOf(characterAt(actual))}`;
}

function wordAt({ text, offset }: Side): string {
  const before = text.slice(snapToCharacter(text, offset - 20), offset);
  const after = text.slice(offset, snapToCharacter(text, offset + 60));
  return /\S*$/.exec(before)![0] + /^\S*/.exec(after)![0];
}

function characterAt({ text, offset, ended }: Side): string {
  return ended ? '' : String.fromCodePoint(text.codePointAt(offset)!);
}

function nameOf(character: string): string {
  if (character === '') return 'the end of the text';
  if (character in CHARACTER_NAMES) return CHARACTER_NAMES[character]!;
  if (!HARD_TO_SEE.test(character)) return quote(character);
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return `${/\p{Zs}/u.test(character) ? 'an unusual space' : 'an invisible character'} (U+${code})`;
}

function restOfLine({ text, offset }: Side): string {
  return text.slice(offset, lineEnd(text, offset));
}

function lineAt({ text, offset }: Side): string {
  return text.slice(lineStart(text, offset), lineEnd(text, offset));
}

/** The line of the difference and the next few, as the options see them. */
function linesFrom({ text, offset }: Side, options: CompareOptions): string[] {
  const lines = text.slice(lineStart(text, offset)).split('\n', LOOKAHEAD + 2);
  const { text: normal } = normalize(lines.join('\n'), { ...options, tolerance: undefined });
  return normal.replace(/\n$/, '').split('\n');
}
