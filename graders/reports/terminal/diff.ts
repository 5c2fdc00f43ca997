// Draws marked texts: side by side where they fit, else one above the other.

import { stripVTControlCharacters } from 'node:util';
import { ELLIPSIS, type Glyph, type MarkedPair, type ShownLine } from '../marking';
import { defuseCommands } from '../printable';
import { pad, widthOf, wrap, type Paint, type Screen } from './layout';

const GAP = 4;

export function drawTexts({ expected, actual, legend }: MarkedPair, screen: Screen): string[] {
  const { bold, green, red } = screen.colors;
  const both = [...expected, ...actual];
  const left = [bold('Expected'), ...drawNumbered(expected, green, screen, both)];
  const right = [bold('Actual'), ...drawNumbered(actual, red, screen, both)];
  const used = (line: string): number => widthOf(stripVTControlCharacters(line));
  const middle = Math.max(...left.map(used)) + GAP;
  const beside = Array.from({ length: Math.max(left.length, right.length) }, (_, i) => {
    const text = left[i] ?? '';
    return right[i] ? text + ' '.repeat(middle - used(text)) + right[i] : text;
  });
  const fits = middle + Math.max(...right.map(used)) <= screen.width;
  return [...(fits ? beside : [...left, ...right]), ...drawLegend(legend, screen)];
}

/** Two values of one line each, with a mark under the second. */
export function drawStrings(
  { expected, actual, legend }: MarkedPair,
  screen: Screen,
): [string[], string[]] {
  const both = [...expected, ...actual];
  return [
    drawLine(expected[0]!, screen.colors.green, screen, both).slice(0, 1),
    [...drawLine(actual[0]!, screen.colors.red, screen, both), ...drawLegend(legend, screen)],
  ];
}

/** `all` has the lines of both sides, which share the width of their numbers and scroll together. */
export function drawNumbered(
  lines: ShownLine[],
  paint: Paint,
  screen: Screen,
  all = lines,
): string[] {
  const digits = Math.max(...all.map(({ number = 0 }) => String(number).length));
  const inner = { ...screen, width: screen.width - digits - 5 };
  return lines.flatMap((line) =>
    drawLine(line, paint, inner, all).map((text, i) => {
      const number = pad(i === 0 ? String(line.number ?? '') : '', digits, 'right');
      return screen.colors.dim(`  ${number} ${screen.ascii ? '|' : '│'}`) + (text && ` ${text}`);
    }),
  );
}

/** The line, and under it the mark if it has one. */
function drawLine(
  line: ShownLine,
  paint: Paint,
  { width, colors }: Screen,
  all: ShownLine[],
): string[] {
  const markIn = (glyphs: Glyph[]): number => glyphs.findIndex(({ marked }) => marked);
  let shown = defused(line.glyphs);
  // When one line must scroll to show its mark, both do, so that the marks stay in one column.
  const mustScroll = all.some(
    ({ glyphs }) =>
      markIn(glyphs) >= 0 && columnsOf(glyphs.slice(0, markIn(glyphs) + 8)) + 2 > width,
  );
  if (mustScroll) {
    const mark = markIn(shown);
    let start = mark;
    while (start > 0 && columnsOf(shown.slice(start - 1, mark)) <= width / 2 - 1) start--;
    if (start > 0) shown = [ELLIPSIS, ...shown.slice(start)];
  }
  if (columnsOf(shown) > width) {
    let used = 0;
    const end = shown.findIndex(({ text }) => (used += widthOf(text)) > width - 1);
    shown = [...shown.slice(0, end), { ...ELLIPSIS, marked: markIn(shown) >= end }];
  }

  const painted = shown.map(({ text, sign, marked }) => {
    if (marked) return text && colors.inverse(paint(text));
    return sign ? colors.cyan(text) : text;
  });
  const mark = markIn(shown);
  if (mark < 0 || line.number === undefined) return [painted.join('')];
  const carets = '^'.repeat(Math.max(1, widthOf(shown[mark]!.text)));
  return [painted.join(''), ' '.repeat(columnsOf(shown.slice(0, mark))) + paint(carets)];
}

/** Escapes CI commands as `printable` does, but by glyph, so that the mark stays aligned. */
function defused(glyphs: Glyph[]): Glyph[] {
  return glyphs.map((glyph, i) => {
    if (!glyph.text.startsWith('[')) return glyph;
    const before = glyphs.slice(Math.max(0, i - 10), i).map(({ text }) => text);
    const opening = `${before.join('')}[`;
    return defuseCommands(opening).endsWith('\\[') && !opening.endsWith('\\[')
      ? { ...glyph, text: `\\${glyph.text}`, sign: true }
      : glyph;
  });
}

function columnsOf(glyphs: Glyph[]): number {
  return glyphs.reduce((width, { text }) => width + widthOf(text), 0);
}

function drawLegend(legend: string | undefined, { width, colors }: Screen): string[] {
  return legend ? wrap(legend, width).map(colors.dim) : [];
}
