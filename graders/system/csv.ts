export interface CsvRow {
  cells: string[];
  /** Where the row starts, from 1. */
  line: number;
}

export interface CsvTable {
  delimiter: string;
  header: CsvRow;
  rows: CsvRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** A title or Excel's `sep=` line may stand above the header. */
const ROWS_ABOVE_HEADER = 10;

/**
 * Reads a table as spreadsheets save it: with any usual separator, a title above the header, and
 * empty rows and trailing columns. Undefined when no row near the top is the header.
 */
export function readCsv(
  text: string,
  isHeader: (cells: string[]) => boolean,
): CsvTable | undefined {
  for (const delimiter of DELIMITERS) {
    const top = parseRows(text, delimiter, {
      to: ROWS_ABOVE_HEADER * 2,
      skip_records_with_error: true,
    });
    const header = top.find(({ cells }) => isHeader(trimEnd(cells, 0)));
    if (!header) continue;

    const cells = trimEnd(header.cells, 0);
    const rows = parseRows(text, delimiter, {})
      .filter(({ line }) => line > header.line)
      .map((row) => ({ ...row, cells: trimEnd(row.cells, cells.length) }));
    return { delimiter, header: { ...header, cells }, rows };
  }
  return undefined;
}

function parseRows(
  text: string,
  delimiter: string,
  options: import('csv-parse').Options,
): CsvRow[] {
  const { parse } = require('csv-parse/sync') as typeof import('csv-parse/sync');
  const rows: CsvRow[] = [];
  let line = 1;
  try {
    parse(text.replace(/\r\n?/g, '\n'), {
      ...options,
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells: string[], { lines }) => {
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ cells, line });
        line = lines + 1;
        return cells;
      },
    });
  } catch (error) {
    throw new Error(
      `The row that starts on line ${line} has a quote that is never closed. Close it, or double it.`,
      { cause: error },
    );
  }
  return rows;
}

function trimEnd(cells: string[], keep: number): string[] {
  return cells.slice(0, Math.max(keep, cells.findLastIndex((cell) => cell.trim() !== '') + 1));
}

const FORMULA = /^'*(?:[\t\r\n]| *[=+\-@＝＋－＠])/;

/** Keeps a spreadsheet from running a text as a formula. */
export function guard(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
