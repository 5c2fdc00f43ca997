// The checks on students' rows that hold for every system.

import type { Layout, StudentRow } from './format';
import { readNumber } from './numbers';
import { EXPORT_AGAIN, refusal, type Table, textAt } from './table';

const EXCUSED = /^(ex|excused|exempt(ed)?)$/i;
/** What a spreadsheet makes of a long number: 1.2E+11, 4,101 or 4101.0. */
const REFORMATTED = /^(\d([.,]\d+)?E\+\d+|[1-9]\d{0,2}([,\s'’]\d{3})+([.,]0+)?|\d+[.,]00?)$/i;

/** Each student once, with an id that a spreadsheet has not spoiled. */
export function checkedStudents(table: Table, { students, grade }: Layout): StudentRow[] {
  const byId = new Map<string, StudentRow>();
  for (const student of students) {
    const fault = faultOf(table, student, byId);
    if (fault) throw refusal(table, fault, student.line);
    if (!byId.has(student.roster.person.id))
      byId.set(student.roster.person.id, completed(student, grade));
  }
  if (byId.size === 0)
    throw refusal(table, 'It lists no students. Clear any filter in the LMS, and export again.');
  return [...byId.values()];
}

function faultOf(
  { header, delimiter }: Table,
  { cells, roster }: StudentRow,
  earlier: Map<string, StudentRow>,
): string | undefined {
  const { id } = roster.person;
  if (cells.length > header.cells.length)
    return `This row has more cells than the header. Put quotes around a cell that holds a "${delimiter}", or export again.`;
  if (!/[\p{L}\p{N}]/u.test(id)) return 'This row has no id. Give it one, or remove the row.';
  if (REFORMATTED.test(id))
    return `The id "${id}" was rewritten as a number by a spreadsheet. ${EXPORT_AGAIN}`;
  const twin = earlier.get(id);
  if (twin && twin.cells.join('\0') !== cells.join('\0'))
    return `The id "${id}" is also on line ${twin.line}. Remove one of the two rows.`;
  return undefined;
}

function completed(student: StudentRow, grade: number): StudentRow {
  const { id, name, aliases } = student.roster.person;
  const others = aliases.filter((alias) => alias && alias !== id && !REFORMATTED.test(alias));
  const cell = student.hasStatus ? '' : textAt(student, grade);
  const closed = EXCUSED.test(cell) ? 'they are excused' : student.closed;
  const person = { id, name: name || id, aliases: [...new Set(others)] };
  return {
    ...student,
    closed,
    existing: closed || /^-*$/.test(cell) ? undefined : (readNumber(cell) ?? cell),
    roster: { ...student.roster, person, ...(closed && { excused: true }) },
  };
}
