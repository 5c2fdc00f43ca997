import type { Concern } from '../../model/class';
import type { Student } from '../../model/submission';
import type { StudentRow } from './format';
import type { Table } from './table';

const LISTED_ALONE = 5;

/** One concern a student, or one for them all where there are many. */
export function concernsFor(students: Student[], message: string): Concern[] {
  if (students.length <= LISTED_ALONE)
    return students.map(({ id, name }) => ({ student: { id, name }, message }));
  const ids = students.map(({ id }) => id).join(', ');
  return [{ message: `${students.length} students (${ids}): ${message}` }];
}

export function concernsForRows(rows: StudentRow[], message: string): Concern[] {
  return concernsFor(
    rows.map(({ roster }) => roster.person),
    message,
  );
}

/** The filled file is written as the export was, even where a spreadsheet has changed that. */
export function resavedConcerns(table: Table, lms: string, delimiters: string[]): Concern[] {
  const changes = [
    !delimiters.includes(table.delimiter) && 'separator',
    table.encoding === 'Windows-1252' && 'encoding',
  ].filter(Boolean);
  if (changes.length === 0) return [];
  return [
    {
      message: `${table.file} seems to have been saved by a spreadsheet, and the filled file keeps its ${changes.join(' and ')}. If ${lms} refuses it, run again with a fresh export.`,
    },
  ];
}
