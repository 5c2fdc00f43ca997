// A plain list of the class, such as GitHub Classroom's or one kept by hand.

import type { Concern } from '../../model/class';
import { guard, unguard } from '../../system/csv';
import { nearest } from '../../system/nearest';
import { concernIf } from '../concerns';
import { chooseColumn, type GradeColumn, matchingColumns } from './columns';
import type { GradebookFormat, WantedColumn } from './format';
import { readNumber } from './numbers';
import { columnOf, keyOf, sortableName, type Table, textAt } from './table';

/** Of these columns, the first that a roster has gives the id, and the others give aliases. */
export const IDS = [
  'id',
  'canvasuserid',
  'studentid',
  'sid',
  'identifier',
  'idnumber',
  'studentnumber',
  'userid',
  'username',
  'login',
  'loginid',
  'netid',
  'githubusername',
  'email',
  'emailaddress',
];
const NAMES = ['name', 'fullname', 'studentname', 'student'];
const LAST_NAMES = ['lastname', 'surname', 'familyname'];
const FIRST_NAMES = ['firstname', 'givenname'];
export const GROUPS = ['group', 'groupname', 'team'];
const GRADES = ['grade', 'score', 'points', 'mark'];

export const roster: GradebookFormat = {
  // Split at the wrong separator, "id;name,first" must not pass for a header.
  isHeader: (cells) =>
    columnOf(
      cells.filter((cell) => !/[,;\t|]./.test(cell.trim())),
      ...IDS,
      'student',
    ) >= 0,

  read(table, wanted) {
    const at = (...keys: string[]): number => columnOf(table.header.cells, ...keys);
    const [id = at('student'), ...aliases] = IDS.map((key) => at(key)).filter(
      (index) => index >= 0,
    );
    const [name, last, first, group] = [
      at(...NAMES),
      at(...LAST_NAMES),
      at(...FIRST_NAMES),
      at(...GROUPS),
    ];
    const identity = [...table.header.cells.keys()].filter((index) =>
      [id, ...aliases, name, last, first, group].includes(index),
    );
    const { index: grade, header, added } = gradeColumn(table, identity, wanted);
    return {
      header: Object.assign([...table.header.cells], { [grade]: header }),
      students: table.rows.map((row) => {
        const person = {
          id: textAt(row, id),
          name: textAt(row, name) || sortableName(row, last, first),
          aliases: aliases.map((index) => textAt(row, index)),
        };
        const team = textAt(row, group);
        return { ...row, roster: { person, ...(team && { group: team }) } };
      }),
      kept: [...identity, grade],
      grade,
      concerns: added,
      decimalMark: table.delimiter === ';' ? ',' : '.',
      // This file is opened in a spreadsheet, and never by an LMS's importer.
      finish: (cells) =>
        cells.map((cell) => (readNumber(cell) === undefined ? guard(unguard(cell)) : cell)),
    };
  },
};

/** A roster that has no column for the exercise is given one. */
function gradeColumn(
  table: Table,
  identity: number[],
  wanted: WantedColumn,
): GradeColumn & { added?: Concern[] } {
  const { cells } = table.header;
  const columns = cells
    .map((header, index) => ({ index, header, title: header.trim() }))
    .filter(({ index }) => !identity.includes(index));
  if (matchingColumns(columns, wanted).length > 0) return chooseColumn(table, columns, wanted);

  const [general, ...others] = columns.filter(({ header }) => GRADES.includes(keyOf(header)));
  if (general && others.length === 0 && wanted.column === undefined) return general;
  const title = wanted.column ?? wanted.exercise.title;
  const similar =
    wanted.column !== undefined &&
    nearest(
      title,
      columns.map((one) => one.title),
    );
  const message = `The roster has no column "${title}", so one was added. If you meant "${similar}", give that as --column.`;
  return { index: cells.length, header: guard(title), title, added: concernIf(!!similar, message) };
}
