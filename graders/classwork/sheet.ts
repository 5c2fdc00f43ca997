import type { CourseFiles } from '../course/course-files';
import { messageOf } from '../model/errors';
import { readCsv, unguard } from '../system/csv';
import { decodeText } from '../system/decode';

export interface SheetRow<Column extends string> {
  /** Trimmed; empty for a column that the file lacks. */
  cells: Record<Column, string>;
  file: string;
  line: number;
}

/** A spreadsheet that people keep by hand, by its headers. The first column listed must be there. */
export function readSheet<Column extends string>(
  files: CourseFiles,
  path: string,
  columns: readonly [Column, ...Column[]],
): { rows: SheetRow<Column>[]; delimiter: string } {
  const file = files.show(path);
  const nothing = { rows: [], delimiter: ',' };
  const refuse = (message: string, line?: number): typeof nothing => {
    files.report({ file, line, message });
    return nothing;
  };
  const { text, problem } = decodeText(files.read(path) ?? new Uint8Array());
  if (text.trim() === '') return nothing;
  if (text.startsWith('PK\x03\x04')) return refuse('This is a workbook. Save it as CSV.');
  if (problem) return refuse(`This file ${problem}`);

  const nameOf = (cell: string): string => cell.trim().toLowerCase();
  let table: ReturnType<typeof readCsv>;
  try {
    table = readCsv(text, (cells) => cells.length > 1 && cells.map(nameOf).includes(columns[0]));
  } catch (error) {
    return refuse(messageOf(error));
  }
  if (!table) return refuse(`There is no header. Start the file with: ${columns.join(',')}`);

  const header = table.header.cells.map(nameOf);
  header.forEach((name, index) => {
    // A misspelled column would be a silently ignored decision.
    if (name !== '' && !columns.includes(name as Column)) {
      refuse(`Unknown column "${name}". The columns are ${columns.join(', ')}.`, table.header.line);
    } else if (name !== '' && header.indexOf(name) < index) {
      refuse(`The column "${name}" stands twice. Remove one.`, table.header.line);
    }
  });

  const rows = table.rows.flatMap(({ cells, line }) => {
    if (cells.some((cell, index) => !header[index] && cell.trim() !== '')) {
      refuse(
        `This row has a cell under no header. Put quotes around a cell that holds a "${table.delimiter}".`,
        line,
      );
      return [];
    }
    const entries = columns.map((column) => [
      column,
      unguard((cells[header.indexOf(column)] ?? '').trim()),
    ]);
    return { cells: Object.fromEntries(entries) as Record<Column, string>, file, line };
  });
  return { rows, delimiter: table.delimiter };
}
