import type { CsvRow } from '../../system/csv';
import { chooseColumn, type GradeColumn } from '../gradebooks/columns';
import type { GradebookFormat, StudentRow } from '../gradebooks/format';
import { readMaximum } from '../gradebooks/numbers';
import { GROUPS } from '../gradebooks/roster';
import {
  columnOf,
  EXPORT_AGAIN,
  refusal,
  sortableName,
  type Table,
  textAt,
} from '../gradebooks/table';

const ASSIGNMENT = /^(.*)\(\d+\)$/s;
const POSTING = /^(manual posting|muted)/i;
/** The importer takes any header with these words for a total, and ignores it. */
const LIKE_A_TOTAL = /(Current|Final) (?=Score|Points|Grade)|(Override) (?=Grade|Score)/g;
/** In the order in which the importer wants them. */
const NAMES = ['student', 'lastname', 'firstname'];
const OTHER_IDS = ['sisuserid', 'sisloginid', 'integrationid'];
const IDENTITY = [...NAMES, 'id', ...OTHER_IDS, 'rootaccount', 'section'];

export const gradebook: GradebookFormat = {
  isHeader: (cells) => columnOf(cells, 'id') >= 0 && columnOf(cells, ...NAMES) >= 0,

  read(table, wanted) {
    const header = table.header.cells;
    const at = (...keys: string[]): number => columnOf(header, ...keys);
    const unnumbered = table.rows.filter((row) => textAt(row, at('id')) === '');
    const points = unnumbered.find((row) => /points possible/i.test(textAt(row, at(...NAMES))));
    const columns = assignmentsOf(table, points);
    if (!points && at('sisloginid') < 0 && (columns.length === 0 || at('section') < 0))
      return undefined;
    if (at('section') < 0)
      throw refusal(table, `Canvas needs the Section column, which is gone. ${EXPORT_AGAIN}`);

    const column = chooseColumn(table, columns, wanted);
    const posting = unnumbered.find(
      (row) =>
        textAt(row, at(...NAMES)) === '' && row.cells.some((cell) => POSTING.test(cell.trim())),
    );
    // The importer goes by the number in brackets, so the words before it may change.
    const written = oneLine(column.header).replace(LIKE_A_TOTAL, '$1$2-');
    const names = at('student') >= 0 ? ['student'] : NAMES;
    const identity = IDENTITY.filter((key) => !NAMES.includes(key) || names.includes(key));
    const max = points && readMaximum(table, textAt(points, column.index), points.line);
    return {
      delimiters: [',', ';'],
      header: header.with(column.index, written),
      preamble: [
        ...(posting && textAt(posting, column.index) ? [posting.cells] : []),
        ...(points ? [points.cells] : []),
      ],
      students: table.rows
        .filter((row) => row !== points && row !== posting)
        .map((row) => studentOf(row, at, column.index)),
      kept: [...identity.map((key) => at(key)).filter((index) => index >= 0), column.index],
      grade: column.index,
      max,
      // The importer reads these words only where the column has no points.
      verdicts: max ? undefined : ['incomplete', 'complete'],
      places: 2,
      finish: (cells) => cells.map(oneLine),
      concerns: column.concerns,
    };
  },
};

function assignmentsOf({ header }: Table, points: CsvRow | undefined): GradeColumn[] {
  return header.cells.flatMap((cell, index) => {
    const title = ASSIGNMENT.exec(cell.trim())?.[1]?.trim();
    const readOnly = points && /read only/i.test(textAt(points, index));
    return title === undefined || readOnly ? [] : { index, header: cell, title };
  });
}

function studentOf(row: CsvRow, at: (...keys: string[]) => number, grade: number): StudentRow {
  const person = {
    id: textAt(row, at('id')),
    name: textAt(row, at('student')) || sortableName(row, at('lastname'), at('firstname')),
    aliases: OTHER_IDS.map((key) => textAt(row, at(key))),
  };
  const closed = /^N\/A$/i.test(textAt(row, grade))
    ? 'Canvas shows N/A: the work is not assigned to them, or is anonymous and not yet posted'
    : undefined;
  // A course may keep its groups in a column of notes.
  const group = textAt(row, at(...GROUPS));
  return { ...row, roster: { person, ...(group && { group }) }, closed };
}

/** The importer guesses the separator from the first three lines, so each must be a whole row. */
function oneLine(cell: string): string {
  return cell.replaceAll('\n', ' ');
}
