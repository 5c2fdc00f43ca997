// Draws marked texts: side by side where they fit, else one above the other.

import {
  describeAbsence,
  ELLIPSIS,
  legendOf,
  type Glyph,
  type MarkedPair,
  type MarkedText,
  type ShownLine,
} from '../marking';
import { defuseCommands } from '../printable';
import { pad, widthOf, wrap, type Paint, type Screen } from './layout';

/** A painted line and the columns that it takes. */
interface Drawn {
  text: string;
  width: number;
}

const GAP = 4;

const drawn = (text: string, paint: Paint = String): Drawn => ({
  text: paint(text),
  width: widthOf(text),
});

export function drawTexts(pair: MarkedPair, screen: Screen): string[] {
  const { width, colors } = screen;
  const numbers = [...pair.expected.lines, ...pair.actual.lines].map(({ number }) => number);
  const digits = String(Math.max(...numbers)).length;
  const scroll = mustScroll(pair, width - digits - 5);
  const left = [
    drawn('Expected', colors.bold),
    ...drawText(pair.expected, digits, scroll, colors.green, screen),
  ];
  const right = [
    drawn('Actual', colors.bold),
    ...drawText(pair.actual, digits, scroll, colors.red, screen),
  ];

  const widest = (lines: Drawn[]): number => Math.max(...lines.map((line) => line.width));
  const middle = widest(left) + GAP;
  if (middle + widest(right) > width) {
    return [...left, ...right].map(({ text }) => text).concat(drawLegend(pair, screen));
  }
  return Array.from({ length: Math.max(left.length, right.length) }, (_, i) => {
    const { text, width: used } = left[i] ?? drawn('');
    return right[i] ? text + ' '.repeat(middle - used) + right[i].text : text;
  }).concat(drawLegend(pair, screen));
}

/** Two values of one line each, with a mark under the second. */
export function drawStrings(
  pair: MarkedPair,
  screen: Screen,
): { expected: string[]; actual: string[] } {
  const { width, colors } = screen;
  const scroll = mustScroll(pair, width);
  const expected = drawLine(pair.expected.lines[0]!, width, scroll, colors.green, screen);
  const actual = drawLine(pair.actual.lines[0]!, width, scroll, colors.red, screen);
  return {
    expected: [expected[0]!.text],
    actual: [...actual.map(({ text }) => text), ...drawLegend(pair, screen)],
  };
}

/** A line of source code. */
export function drawSource(line: ShownLine, screen: Screen): string[] {
  const source = { lines: [line], continues: false };
  const digits = String(line.number).length;
  const scroll = mustScroll({ expected: source, actual: source }, screen.width - digits - 5);
  return drawText(source, digits, scroll, screen.colors.red, screen).map(({ text }) => text);
}

function drawText(
  text: MarkedText,
  digits: number,
  scroll: boolean,
  paint: Paint,
  screen: Screen,
): Drawn[] {
  const bar = screen.ascii ? '|' : '│';
  const gutter = (label: string, line: Drawn): Drawn => ({
    text:
      screen.colors.dim(`  ${pad(label, digits, 'right')} ${bar}`) + (line.text && ` ${line.text}`),
    width: digits + 5 + line.width,
  });
  const lines = text.lines.flatMap((line) =>
    drawLine(line, screen.width - digits - 5, scroll, paint, screen).map((each, i) =>
      gutter(i === 0 && !line.absent ? String(line.number) : '', each),
    ),
  );
  return text.continues ? [...lines, gutter('', drawn('…', screen.colors.dim))] : lines;
}

/** When one line must scroll to show its mark, both do, so that the marks stay in one column. */
function mustScroll({ expected, actual }: MarkedPair, room: number): boolean {
  return [...expected.lines, ...actual.lines].some(
    ({ glyphs, mark }) => mark !== undefined && columnsOf(glyphs.slice(0, mark + 8)) + 2 > room,
  );
}

/** The line, and under it the mark if it has one. */
function drawLine(
  line: ShownLine,
  room: number,
  scroll: boolean,
  paint: Paint,
  { colors }: Screen,
): Drawn[] {
  if (line.absent) return [drawn(describeAbsence(line), paint)];
  const glyphs = defused(line.glyphs);
  let start = 0;
  if (scroll && line.mark !== undefined) {
    start = line.mark;
    while (start > 0 && columnsOf(glyphs.slice(start - 1, line.mark)) <= room / 2 - 1) start--;
  }
  const opening = start > 0 || line.cutBefore ? [ELLIPSIS] : [];
  const shown = [...opening, ...glyphs.slice(start), ...(line.cutAfter ? [ELLIPSIS] : [])];
  if (columnsOf(shown) > room) {
    let used = 0;
    shown.length = shown.findIndex(({ text }) => (used += widthOf(text)) > room - 1);
    shown.push(ELLIPSIS);
  }

  const mark =
    line.mark === undefined ? -1 : Math.min(line.mark - start + opening.length, shown.length);
  const painted = shown.map(({ text, sign }, i) => {
    if (i === mark) return colors.inverse(paint(text));
    return sign ? colors.cyan(text) : text;
  });
  const lines = [{ text: painted.join(''), width: columnsOf(shown) }];
  if (mark < 0) return lines;
  const carets = '^'.repeat(Math.max(1, widthOf(shown[mark]?.text ?? '')));
  const column = columnsOf(shown.slice(0, mark));
  return [...lines, { text: ' '.repeat(column) + paint(carets), width: column + carets.length }];
}

/** Escapes CI commands as `printable` does, but by glyph, so that the mark stays aligned. */
function defused(glyphs: Glyph[]): Glyph[] {
  return glyphs.map((glyph, i) => {
    if (!glyph.text.startsWith('[')) return glyph;
    const before = glyphs.slice(Math.max(0, i - 10), i).map(({ text }) => text);
    const opening = `${before.join('')}[`;
    return defuseCommands(opening).endsWith('\\[') && !opening.endsWith('\\[')
      ? { text: `\\${glyph.text}`, sign: true }
      : glyph;
  });
}

function columnsOf(glyphs: Glyph[]): number {
  return glyphs.reduce((width, { text }) => width + widthOf(text), 0);
}

function drawLegend(pair: MarkedPair, { width, colors }: Screen): string[] {
  const legend = legendOf(pair);
  return legend ? wrap(legend, width).map(colors.dim) : [];
}
