import { shorten } from '../characters';
import { printableLine } from '../printable';
import {
  pad,
  screenOf,
  widthOf,
  wrap,
  type DisplayOptions,
  type Paint,
  type Screen,
} from './layout';

export type Align = 'left' | 'right';

export type TableCell = string | StyledCell;

interface StyledCell {
  text: string;
  paint?: Paint;
  /** The text is meant to be copied, like an id, so its column is the last to be narrowed. */
  whole?: boolean;
}

const LONGEST_CELL = 1000;
/** No column is made narrower than this to keep another's cells whole. */
const LEGIBLE = 11;
const FILLER = 'x';

/** Cells are untrusted, and are wrapped to fit the width. It ends with a line break. */
export function renderTable(
  head: string[],
  rows: string[][],
  options: DisplayOptions & { align?: Align[] },
): string {
  return `${drawTable(head, [rows], screenOf(options), options.align).join('\n')}\n`;
}

/** A rule is drawn between sections. */
export function drawTable(
  head: string[],
  sections: TableCell[][][],
  { width, colors, ascii }: Screen,
  align: Align[] = [],
): string[] {
  const all = [[head.map((text) => ({ text, paint: colors.bold }))], ...sections]
    .filter((section) => section.length > 0)
    .map((section) => section.map((row) => head.map((_, column) => safe(row[column]))));
  const widths = fitColumns(all.flat(), width - 3 * head.length - 1);

  // The help imports this file, and draws no table.
  const Table = require('cli-table3') as typeof import('cli-table3');
  // cli-table3 measures by old Unicode tables, which would bend its borders around newer emoji and
  // many scripts, and it is slow on tall cells. So it draws the frame around one row of filler for
  // each section, and that row is the template for the section's real lines.
  const table = new Table({ style: { head: [], border: [] } });
  table.push(...all.map(() => widths.map((each) => FILLER.repeat(each))));
  const frame = table.toString();
  return (ascii ? frame.replaceAll('─', '-').replaceAll('│', '|').replace(/[┌-┼]/g, '+') : frame)
    .split('\n')
    .flatMap((template) => {
      if (!template.includes(FILLER)) return template;
      const borders = template.split(new RegExp(`${FILLER}+`));
      const lines = all.shift()!.flatMap((row) => linesOfRow(row, widths, align));
      return lines.map((cells) => borders.map((border, i) => border + (cells[i] ?? '')).join(''));
    });
}

function safe(given: TableCell = ''): StyledCell {
  const cell = typeof given === 'string' ? { text: given } : given;
  return { ...cell, text: printableLine(shorten(cell.text, LONGEST_CELL)) };
}

/** Takes room from the widest column first. Each keeps enough for one wide character. */
function fitColumns(rows: StyledCell[][], room: number): number[] {
  const widths = rows[0]!.map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column]!.text)), 1),
  );
  const isWhole = widths.map((_, column) => rows.some((row) => row[column]!.whole));
  for (let excess = widths.reduce((a, b) => a + b, 0) - room; excess > 0; excess--) {
    const yielding = widths.map((width, column) => (isWhole[column] ? 0 : width));
    const candidates = Math.max(...yielding) > LEGIBLE ? yielding : widths;
    const widest = Math.max(...candidates);
    if (widest <= 2) break;
    widths[candidates.indexOf(widest)]!--;
  }
  return widths;
}

function linesOfRow(row: StyledCell[], widths: number[], align: Align[]): string[][] {
  const cells = row.map(({ text }, column) => wrap(text, widths[column]!));
  const height = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length: height }, (_, line) =>
    row.map(({ paint = String }, column) =>
      paint(pad(cells[column]![line] ?? '', widths[column]!, align[column])),
    ),
  );
}
