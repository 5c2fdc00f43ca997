// Where things are in a Moodle worksheet, whose headers are in the teacher's language.

import { chooseColumn } from '../gradebooks/columns';
import type { WantedColumn } from '../gradebooks/format';
import { readNumber } from '../gradebooks/numbers';
import { columnOf, EXPORT_AGAIN, refusal, type Table, textAt } from '../gradebooks/table';
import { extensionIn, hasTime } from './deadlines';

/** Indexes; -1 for a column that the worksheet lacks. */
export interface WorksheetColumns {
  translated: boolean;
  id: number;
  name: number;
  aliases: number[];
  status: number;
  /** The student's own deadline. It is there only if the assignment has overrides. */
  due: number;
  group: number;
  grade: number;
  max: number;
  changeable: number;
  submittedAt: number;
  gradedAt: number;
  comment: number;
}

const GROUP = [
  'group',
  'gruppe',
  'groupe',
  'grupo',
  'gruppo',
  'groep',
  'grupp',
  'grup',
  'grupa',
  'skupina',
  'ryhmä',
  'csoport',
  'группа',
  'група',
  'グループ',
  '小组',
  '群組',
  '그룹',
];
const STATUS = [
  'status',
  'statut',
  'estado',
  'estat',
  'stato',
  'stav',
  'tila',
  'durum',
  'статус',
  'ステータス',
  '状态',
  '狀態',
  '상태',
];

const PARTICIPANT = /^(\D{2,})\d+$/;

export function columnsByHeader(table: Table, wanted: WantedColumn): WorksheetColumns {
  const at = (key: string): number => columnOf(table.header.cells, key);
  if (at('scale') >= 0 || at('grade') < 0) {
    throw refusal(
      table,
      "This assignment is not graded in points. In Moodle, set its grade's type to Point, and download the worksheet again.",
    );
  }
  if (at('lastmodifiedgrade') < 0)
    throw refusal(table, `Moodle needs the column "Last modified (grade)". ${EXPORT_AGAIN}`);
  return {
    translated: false,
    id: at('identifier'),
    name: at('fullname'),
    aliases: ['idnumber', 'username', 'emailaddress'].map(at),
    status: at('status'),
    due: at('duedate'),
    group: at('group'),
    grade: gradeAmong(table, [at('grade')], wanted),
    max: at('maximumgrade'),
    changeable: at('gradecanbechanged'),
    submittedAt: at('lastmodifiedsubmission'),
    gradedAt: at('lastmodifiedgrade'),
    comment: at('feedbackcomments'),
  };
}

/**
 * In any language, the identifier comes first and the grade stands before its maximum. Later come
 * whether it can be changed, the two times, and the comments. Undefined when the table is not so.
 */
export function columnsByContent(table: Table, wanted: WantedColumn): WorksheetColumns | undefined {
  const header = table.header.cells;
  // A row that someone added, such as a total, is refused later, by its line.
  const rows = table.rows.filter(
    ({ cells }) => cells.some(isTime) && cells.some((cell) => PARTICIPANT.test(cell.trim())),
  );
  const where = (fits: (cells: string[]) => boolean): number[] =>
    [...header.keys()].filter((index) => fits(rows.map((row) => textAt(row, index))));
  const [id] = where(areParticipants);
  const times = where((cells) => cells.every(isTime)).slice(-2);
  const [gradedAt, submittedAt = -1] = times.toReversed();
  if (id === undefined || gradedAt === undefined) return undefined;
  const firstTime = Math.min(...times);
  // As in "Last modified (grade)". Without that sign, a near miss may be a plain roster.
  const isBracketed = /[(（]/.test(header[gradedAt] ?? '');
  if (!isBracketed && times.length < 2) return undefined;

  const scores = where((cells) =>
    cells.every((cell) => ['', '-'].includes(cell) || isNumber(cell)),
  );
  const grades = where((cells) => new Set(cells).size === 1 && cells.every(isNumber))
    .filter((max) => max < firstTime && scores.includes(max - 1))
    .map((max) => max - 1);
  if (id !== 0 || grades.length === 0) {
    if (!isBracketed) return undefined;
    throw refusal(
      table,
      "This looks like a Moodle worksheet, but its columns were moved, or no grade stands before a maximum in points. Set the grade's type to Point, and download it again.",
    );
  }
  const grade = gradeAmong(table, grades, wanted);
  const named = columnOf(header, ...STATUS);
  const before = (indexes: number[]): number[] => indexes.filter((index) => index < grade);
  // With overrides, three dates follow the status: the opening, the deadline and the cut-off.
  const dated = before(where((cells) => cells.every((cell) => cell === '' || isDate(cell))));
  const filled = where((cells) => cells.some(isDate));
  const opening = dated.find((index) => {
    const three = [index, index + 1, index + 2];
    return three.every((one) => dated.includes(one)) && three.some((one) => filled.includes(one));
  });
  const [extended = -1] = before(
    where((cells) => cells.some((cell) => !isDate(cell) && extensionIn(cell))),
  );
  const status = named >= 0 ? named : opening ? opening - 1 : extended;
  // Then comes the group, or else the marker, whose name no group has.
  const next = opening ? opening + 3 : status + 1;
  const group = columnOf(header, ...GROUP);
  const isEmail = (cells: string[]): boolean => cells.some((cell) => cell.includes('@'));
  const identity =
    status < 0
      ? where(isEmail)
          .filter((index) => index < grade)
          .slice(0, 1)
      : [...header.keys()].slice(2, status);
  return {
    translated: true,
    id: 0,
    // Anonymous marking leaves the name out.
    name: status === 1 || grade <= 2 ? -1 : 1,
    aliases: identity,
    status,
    due: opening ? opening + 1 : -1,
    group: group < 0 && status >= 0 && next < grade ? next : group,
    grade,
    max: grade + 1,
    changeable: firstTime - 1,
    submittedAt,
    gradedAt,
    comment: header.length === gradedAt + 2 ? gradedAt + 1 : -1,
  };
}

function areParticipants(cells: string[]): boolean {
  const prefixes = new Set(cells.map((cell) => PARTICIPANT.exec(cell)?.[1]));
  return prefixes.size === 1 && !prefixes.has(undefined);
}

/** Whether a cell has a date and a time of day, or the dash that stands for none. */
function isTime(cell: string): boolean {
  const text = cell.trim();
  return (
    text === '-' || (text.length < 80 && /\d[:.h]\d\d/.test(text) && /(\d+\D+){3}\d/.test(text))
  );
}

/** Whether a cell is a date and nothing else, in any script. A status has its own words before one. */
function isDate(cell: string): boolean {
  return hasTime(cell) && !/: |：| - \D/.test(cell);
}

function isNumber(cell: string): boolean {
  return readNumber(cell) !== undefined;
}

/** The grade's column: the last candidate, unless the teacher names another. */
function gradeAmong(table: Table, indexes: number[], wanted: WantedColumn): number {
  if (wanted.column === undefined) return Math.max(...indexes);
  const columns = indexes.map((index) => {
    const header = table.header.cells[index] ?? '';
    return { index, header, title: header };
  });
  return chooseColumn(table, columns, wanted).index;
}
