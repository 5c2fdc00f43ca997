import { refusal, type Table } from './table';

const PLAIN = /^-?(?:\d+(?:[.,]\d+)?|[.,]\d+)$/;
const GROUPED = /^-?\d{1,3}([.,])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$/;
/** A number such as 1,000 means a thousand in one locale, and one in another. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** The last point or comma is the decimal mark. */
export function readNumber(cell: string): number | undefined {
  const text = cell.replace(/[\s'’]/g, '');
  if (!PLAIN.test(text) && !GROUPED.test(text)) return undefined;
  return Number(text.replace(/[.,](?=.*[.,])/g, '').replace(',', '.'));
}

/** A column's maximum. Scores are scaled to it, so an ambiguous number is refused. */
export function readMaximum(table: Table, text: string, line: number): number | undefined {
  if (text === '') return undefined;
  const max = AMBIGUOUS.test(text) ? undefined : readNumber(text);
  if (max !== undefined && max >= 0 && Number.isFinite(max)) return max;
  throw refusal(
    table,
    `The maximum "${text}" is not a number that can be read in only one way. Write it plainly, such as 1000 or 12.5.`,
    line,
  );
}

/** The decimal mark of the first cell that has a fraction. */
export function decimalMarkIn(cells: string[]): string | undefined {
  return cells
    .filter((cell) => readNumber(cell) !== undefined && !AMBIGUOUS.test(cell.trim()))
    .map((cell) => /([.,])\d+$/.exec(cell.trim())?.[1])
    .find(Boolean);
}
