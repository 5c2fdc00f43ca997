import { stringify } from 'csv-stringify/sync';
import { isHeader } from '../../cases/call/table';
import { readCsv } from '../../system/csv';
import type { FileEdit, OriginalFile } from './edits';
import { asYaml } from './literals';
import { NotRecordable } from './slot';

/** The `returns` cell of one row of a table. */
export interface AnswerCell {
  place: string;
  isBlank: boolean;
  /** The row has no `returns` cell yet. */
  isAbsent: boolean;
  write(value: unknown): FileEdit;
}

/** Words that neither JSON nor a spreadsheet would take for anything else. */
const PLAIN_WORDS = /^(?!(true|false|null)$)\p{L}([\p{L}\d _.!?-]*[\p{L}\d.!?])?$/iu;

/** Empty for an unreadable table, whose error is reported when its case is read. */
export function answerCells(file: OriginalFile): AnswerCell[] {
  let table: ReturnType<typeof readCsv>;
  try {
    table = readCsv(file.text, isHeader);
  } catch {
    return [];
  }
  if (!table) return [];
  const { delimiter, header, rows } = table;
  const lineStarts = [0, ...[...file.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const cell = new RegExp(`"(?:[^"]|"")*"(?=[${delimiter}\\n]|$)|[^${delimiter}\\n]*`, 'y');
  const column = header.cells.length - 1;

  return rows.map(({ cells, line }) => {
    let start = lineStarts[line - 1] ?? 0;
    let end = start;
    for (let index = 0; index <= Math.min(column, cells.length - 1); index++) {
      start = cell.lastIndex = index === 0 ? end : end + 1;
      end = start + (cell.exec(file.text)?.[0].length ?? 0);
    }
    const isAbsent = cells.length === column;
    const padding = /^ */.exec(file.text.slice(start, end))?.[0] ?? '';
    return {
      place: `${file.path}:${line}`,
      isBlank: (cells[column] ?? '').trim() === '',
      isAbsent,
      write(value) {
        const text = (isAbsent ? delimiter : '') + writeCell(value, delimiter, padding);
        return { file, start: isAbsent ? end : start, end, text };
      },
    };
  });
}

function writeCell(value: unknown, delimiter: string, padding: string): string {
  if (typeof value === 'string' && PLAIN_WORDS.test(value)) return value;
  const json = asYaml(value, '"tuple"');
  try {
    JSON.parse(json);
  } catch {
    throw new NotRecordable(
      'The answer is not JSON, so a CSV table cannot hold it. Move the row to cases.yaml.',
    );
  }
  const written = stringify([[json]], { delimiter, eof: false });
  // A blank before a quote would make the quote a part of the cell.
  return written === json ? padding + json : written;
}
