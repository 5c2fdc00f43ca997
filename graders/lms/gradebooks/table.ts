// Reads a gradebook export, and writes one in the same encoding and CSV dialect.

import { stringify } from 'csv-stringify/sync';
import { messageOf, UsageError } from '../../model/errors';
import { type CsvRow, type CsvTable, readCsv, unguard } from '../../system/csv';
import { decodeText } from '../../system/decode';

const MAX_MEGABYTES = 20;
const MAX_LINES = 100_000;
export const EXPORT_AGAIN = 'Export it again, and use it without saving it in a spreadsheet.';

export interface ExportFile {
  file: string;
  text: string;
  /** As `decodeText` names it. */
  encoding?: string;
  hasByteOrderMark: boolean;
}

export type Table = ExportFile & CsvTable;

export function refusal({ file }: { file: string }, message: string, line?: number): UsageError {
  return new UsageError(`${file}${line === undefined ? '' : `:${line}`}: ${message}`);
}

/** Takes a number of bytes, so that a file can be refused before it is read. */
export function checkSize(size: number, file: string): void {
  if (size > MAX_MEGABYTES * 2 ** 20) throw tooLarge(file, `${MAX_MEGABYTES} MB`);
}

function tooLarge(file: string, limit: string): UsageError {
  return refusal(
    { file },
    `A gradebook may have at most ${limit}. Export only this assignment's column.`,
  );
}

export function openExport(bytes: Uint8Array, file: string): ExportFile {
  const refuse = (message: string): never => {
    throw refusal({ file }, message);
  };
  checkSize(bytes.length, file);

  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (/^(504b0304|d0cf11e0)/.test(start)) {
    refuse(
      "This is a workbook or a zip, and not text. Give the LMS's export as it was downloaded, or save the sheet as CSV UTF-8.",
    );
  }
  const { text, encoding, problem } = decodeText(bytes);
  if (problem) refuse(`This file ${problem}`);
  if (text.trim() === '') refuse('The file is empty. Export it again.');
  if (/^\s*<(!doctype|html|\?xml)/i.test(text))
    refuse('This is a web page or XML, and not a table. Export the gradebook again, as CSV.');
  if (text.split(/\r\n?|\n/, MAX_LINES + 2).length > MAX_LINES + 1)
    throw tooLarge(file, `${MAX_LINES} lines`);
  return { file, text, encoding, hasByteOrderMark: /^(efbbbf|fffe|feff)/.test(start) };
}

export function findTable(
  source: ExportFile,
  isHeader: (cells: string[]) => boolean,
): Table | undefined {
  let table: CsvTable | undefined;
  try {
    table = readCsv(source.text, isHeader);
  } catch (error) {
    throw refusal(source, messageOf(error));
  }
  if (!table) return undefined;
  // Two exports that were pasted together repeat the header.
  const header = table.header.cells.join();
  return { ...source, ...table, rows: table.rows.filter(({ cells }) => cells.join() !== header) };
}

/** A header without its case, spacing and punctuation. */
export function keyOf(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** A header is asked for its columns once for every row. */
const headerKeys = new WeakMap<string[], string[]>();

/** The index of the first of these headers, given as keys, that the table has. Else -1. */
export function columnOf(header: string[], ...keys: string[]): number {
  const present = headerKeys.get(header) ?? header.map(keyOf);
  headerKeys.set(header, present);
  const key = keys.find((one) => present.includes(one));
  return key === undefined ? -1 : present.indexOf(key);
}

/** What a cell says, without what systems put around it to keep it from being a formula. */
export function textAt({ cells }: CsvRow, column: number): string {
  const cell = (cells[column] ?? '').trim();
  if (/^[\w ,.@-]*$/.test(cell)) return cell;
  return unguard(/^="(.*)"$/s.exec(cell)?.[1] ?? cell).normalize('NFC');
}

export function sortableName(row: CsvRow, last: number, first: number): string {
  return [textAt(row, last), textAt(row, first)].filter(Boolean).join(', ');
}

/** In the table's own encoding, separator, quoting and line ending. */
export function writeLike(table: Table, rows: string[][]): Uint8Array {
  const { text, delimiter, encoding = 'UTF-8', header } = table;
  const written = stringify(rows, {
    delimiter,
    record_delimiter: /\r\n?|\n/.exec(text)?.[0] ?? '\r\n',
    quoted: text.includes(header.cells.map((cell) => `"${cell}"`).join(delimiter)),
    quoted_match: /[\r\n]/,
  });
  const iconv = require('iconv-lite') as typeof import('iconv-lite');
  return iconv.encode(written, encoding.replace(/ with .*/, ''), {
    addBOM: table.hasByteOrderMark,
  });
}
