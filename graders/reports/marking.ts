// Prepares two texts for showing where they first differ, on any medium.

import type { CompileError, Explanation, TextPlace } from '../model/result';
import { charactersOf } from './characters';
import { spellOutUnseen } from './printable';

const CONTEXT_LINES = 2;
/** How much of a long line is kept on each side of the mark. */
const CONTEXT_LENGTH = 400;

const SPACE_SIGN = '·';
const BREAK_SIGN = '↵';
export const ELLIPSIS: Glyph = { text: '…', sign: true };

export interface Glyph {
  text: string;
  /** The glyph represents an invisible character. */
  sign?: boolean;
  /** It is the first that differs. Past the end of a line, its text is empty. */
  marked?: boolean;
}

export interface ShownLine {
  /** Absent from a line that only says that the text has ended, or goes on. */
  number?: number;
  glyphs: Glyph[];
}

export interface MarkedPair {
  expected: ShownLine[];
  actual: ShownLine[];
  /** What the signs in them stand for, if they have any. */
  legend?: string;
}

/** Marks the first difference. Undefined unless the explanation compares two texts. */
export function markTexts({ expected, actual, difference }: Explanation): MarkedPair | undefined {
  if (expected === undefined || actual === undefined || !difference) return undefined;
  const atMarks = [expected[difference.expected.offset], actual[difference.actual.offset]];
  const spacing = atMarks.includes(' ');
  const pair = {
    expected: markText(expected, difference.expected, spacing),
    actual: markText(actual, difference.actual, spacing),
  };
  return { ...pair, legend: legendOf([...pair.expected, ...pair.actual]) };
}

/** Two string values are marked too. Other values can differ in writing and still be equal. */
export function markStrings({ expected, actual }: Explanation): MarkedPair | undefined {
  if (expected === undefined || actual === undefined || expected === actual) return undefined;
  if (![expected, actual].every((text) => /^"[^\n]*["…]$/.test(text))) return undefined;
  let offset = 0;
  while (expected[offset] === actual[offset]) offset++;
  const place = { firstLine: 1, offset };
  return markTexts({ expected, actual, difference: { expected: place, actual: place } });
}

/** The line of a compile error, without its indentation. A column counts a tab as one. */
export function markSource({ source, line, column }: CompileError): ShownLine | undefined {
  if (!source?.trim()) return undefined;
  const code = source.trim().replace(/[\t\n]/g, ' ');
  const indentation = source.length - source.trimStart().length;
  const mark = column === undefined ? undefined : Math.max(0, column - 1 - indentation);
  return { number: line, glyphs: showLine(code, mark && Math.min(mark, code.length)) };
}

function legendOf(lines: ShownLine[]): string | undefined {
  const glyphs = lines.flatMap((line) => line.glyphs);
  const legend = Object.entries({ [SPACE_SIGN]: 'a space', [BREAK_SIGN]: 'the end of a line' })
    .filter(([text]) => glyphs.some((glyph) => glyph.sign && glyph.text === text))
    .map(([text, meaning]) => `${text} is ${meaning}`);
  return legend.length > 0 ? `(${legend.join(', ')})` : undefined;
}

function markText(text: string, place: TextPlace, spacing: boolean): ShownLine[] {
  const offset = Math.max(0, Math.min(place.offset, text.length));
  const above = text.slice(0, offset).split('\n');
  const marked = above.length - 1;
  const column = above[marked]!.length;
  const rows = text.split('\n');
  // What follows the last line break is a line only if it holds something, or the mark.
  const count = rows.at(-1) === '' && marked < rows.length - 1 ? rows.length - 1 : rows.length;
  const first = Math.max(0, marked - CONTEXT_LINES);
  const end = Math.min(count, marked + CONTEXT_LINES + 1);

  const lines = rows.slice(first, end).map((row, i): ShownLine => {
    const index = first + i;
    const number = place.firstLine + index;
    const isLast = index === rows.length - 1;
    if (isLast && row === '')
      return { glyphs: [{ ...sign(number === 1 ? '(nothing)' : '(the end)'), marked: true }] };
    const glyphs = showLine(row, index === marked ? column : undefined, {
      spacing,
      endsInBreak: !isLast,
      // An excerpt is cut inside a line only when that line is the marked one.
      cutBefore: marked === 0 && index === 0 && place.cutBefore && column > 0,
      cutAfter: isLast && place.cutAfter,
    });
    return { number, glyphs };
  });
  const continues = end < count || (place.cutAfter && count < rows.length);
  return continues ? [...lines, { glyphs: [ELLIPSIS] }] : lines;
}

function showLine(
  row: string,
  column: number | undefined,
  { spacing = false, endsInBreak = false, cutBefore = false, cutAfter = false } = {},
): Glyph[] {
  let from = Math.max(0, (column ?? 0) - CONTEXT_LENGTH);
  if (/[\udc00-\udfff]/.test(row.charAt(from)) && from > 0) from--;
  const to = (column ?? 0) + CONTEXT_LENGTH;
  const characters = charactersOf(row.slice(from, to));
  const isLong = to < row.length;
  if (isLong && characters.length > 1) characters.pop();
  const glyphs = characters.map(glyphOf);
  const showSpaces = (start: number, step: number): void => {
    for (let i = start; characters[i] === ' '; i += step) glyphs[i] = sign(SPACE_SIGN);
  };
  if (column !== undefined) {
    let mark = 0;
    for (let at = from; mark < characters.length; mark++) {
      at += characters[mark]!.length;
      if (at > column) break;
    }
    if (spacing) {
      showSpaces(mark, 1);
      showSpaces(mark - 1, -1);
    }
    if (!isLong) showSpaces(characters.length - 1, -1);
    glyphs[mark] = {
      ...(glyphs[mark] ?? (endsInBreak ? sign(BREAK_SIGN) : { text: '' })),
      marked: true,
    };
  }
  if (cutBefore || from > 0) glyphs.unshift(ELLIPSIS);
  if (cutAfter || isLong) glyphs.push(ELLIPSIS);
  return glyphs;
}

function glyphOf(character: string): Glyph {
  const text = spellOutUnseen(character);
  if (text !== character) return sign(text);
  // An accent with no letter would land on whatever is drawn before it.
  return /^\p{M}/u.test(text) ? sign(`◌${text}`) : { text };
}

function sign(text: string): Glyph {
  return { text, sign: true };
}
