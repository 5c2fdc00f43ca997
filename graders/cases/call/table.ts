import { readYaml } from '../../system/yaml';
import { messageOf } from '../../model/errors';
import { readCsv } from '../../system/csv';
import type { CaseReader, Fixture } from '../kind';
import { type Literal, readLiteral } from './literal';

export interface Row {
  name?: string;
  args: Literal[];
  /** Absent when the value is not checked. */
  returns?: Literal;
  /** By language: a type's name, or true for any. */
  throws?: Record<string, string | true>;
  after?: Literal[];
  scored?: false;
  hidden?: true;
  /** It stands for a hidden row in a student's pack, and is not run. */
  withheld?: true;
}

/** Spreadsheets that separate with semicolons write 1.5 as 1,5. */
const DECIMAL_COMMA = /^\s*-?\d+,\d+\s*$/;
/** A number as a spreadsheet may format it, which JSON would take for a text. */
const FORMATTED_NUMBER =
  /^\s*(-?\d+([,'\u00a0\u202f]\d+)+(\.\d+)?|\u2212[\d.]+|\([\d.]+\)|[\d.]+-)\s*$/;

export const isHeader = (cells: string[]): boolean =>
  cells.at(-1)?.trim().toLowerCase() === 'returns';

/** A CSV with a column for each argument, and a last one named `returns`. */
export function readTable({ text, shownAs: file }: Fixture, reader: CaseReader): Row[] {
  const report = (message: string, line?: number): [] => {
    reader.report({ file, line, message });
    return [];
  };
  let table: ReturnType<typeof readCsv>;
  try {
    table = readCsv(text(), isHeader);
  } catch (error) {
    return report(messageOf(error));
  }
  if (!table)
    return report('No header ends in a column named "returns". Add one, such as: row,col,returns');
  if (table.rows.length === 0) return report('There is no row under the header. Add one.');

  const { header, delimiter, rows } = table;
  const hasNumbers = header.cells.map((_, column) =>
    rows.some(({ cells }) => /^\s*-?\d+(\.\d+)?\s*$/.test(cells[column] ?? '')),
  );
  return rows.flatMap(({ cells, line }) => {
    if (cells.length !== header.cells.length) {
      return report(
        `This row has ${cells.length} cells and the header has ${header.cells.length}. Put quotes around a cell that holds a "${delimiter}".`,
        line,
      );
    }
    const doubtful = cells.find(
      (cell, column) =>
        (delimiter !== ',' && DECIMAL_COMMA.test(cell)) ||
        (hasNumbers[column] && FORMATTED_NUMBER.test(cell)),
    );
    if (doubtful) {
      return report(
        `${doubtful} could be a number or a text. Write the number plainly, as in -1200.5, or the text in JSON quotes.`,
        line,
      );
    }
    const values = cells.map((cell) => readCell(cell, (message) => report(message, line)));
    return { args: values.slice(0, -1), returns: values.at(-1) ?? null };
  });
}

/** JSON if it parses, else text. */
function readCell(cell: string, report: (message: string) => void): Literal {
  // Spreadsheets write the booleans in capitals.
  const json = /^\s*(TRUE|FALSE)\s*$/.test(cell) ? cell.toLowerCase() : cell;
  try {
    const value: unknown = JSON.parse(json);
    if (typeof value === 'string' || typeof value === 'boolean') return value;
  } catch {
    return cell;
  }
  // JSON is YAML, whose reader keeps big integers exact.
  const field = readYaml(json.trim(), '', (problem) => report(problem.message));
  return field ? readLiteral(field) : null;
}
