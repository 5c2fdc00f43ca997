// Each LMS describes its export with these types, so that reading and filling are shared.

import type { Concern, RosterRow } from '../../model/class';
import type { Exercise } from '../../model/exercise';
import type { CsvRow } from '../../system/csv';
import type { Table } from './table';

export interface WantedColumn {
  /** The whole header, or its title. */
  column?: string;
  exercise: Pick<Exercise, 'id' | 'title'>;
}

export interface GradebookFormat {
  /** Other exports may fit it by chance, so it is tried after theirs. */
  loose?: true;
  isHeader(cells: string[]): boolean;
  /** Undefined when the rows show that the table is not this system's after all. */
  read(table: Table, wanted: WantedColumn): Layout | undefined;
}

export interface StudentRow extends CsvRow {
  /** Its name and aliases may be empty. */
  roster: RosterRow;
  /** Why the system takes no grade here, as the end of a sentence. */
  closed?: string;
  /** The grade's cell holds only a status, such as Needs Grading. */
  hasStatus?: boolean;
  /** The grade that they already have. */
  existing?: number | string;
}

export interface Graded extends StudentRow {
  score: number;
}

/** What a person must know about a student's row, or false where it does not apply. */
export type Warning = string | false;

export interface Layout {
  /** The separators of the system's own exports. By default, a comma. */
  delimiters?: string[];
  /** The header row to write. */
  header: string[];
  /** Rows that go between the header and the students. */
  preamble?: string[][];
  students: StudentRow[];
  /** The indexes of the columns to write, in order. */
  kept: number[];
  grade: number;
  max?: number;
  /** The decimal places that the system writes. By default, as many as a score needs. */
  places?: number;
  /** For an export that has no fraction to go by. By default, a point. */
  decimalMark?: string;
  /** The importer takes nothing above the maximum. */
  capped?: boolean;
  /** The index of a column that takes a comment as HTML; -1 for none. */
  comment?: number;
  /** The export gives comments as plain text, though the importer takes HTML. */
  stripsTags?: boolean;
  /** What to write for a fail and for a pass, where a score cannot say it. */
  verdicts?: [fail: string, pass: string];
  /** The last changes that the importer needs in a student's row. */
  finish?(cells: string[]): string[];
  concerns?: Concern[];
  warningsFor?(row: Graded): Warning[];
}
