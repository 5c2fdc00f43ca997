// Moodle's offline grading worksheet. It belongs to one assignment, so every column is kept.

import type { CsvRow } from '../../system/csv';
import type { Graded, GradebookFormat, Layout, StudentRow, Warning } from '../gradebooks/format';
import { columnsByContent, columnsByHeader, type WorksheetColumns } from './columns';
import { deadlineOf } from './deadlines';
import { readMoodleTime } from './times';
import { readMaximum } from '../gradebooks/numbers';
import { columnOf, refusal, type Table, textAt } from '../gradebooks/table';

const NO =
  /^(no|non|nein|nee|nej|nei|não|nie|ne|nu|nem|ei|hayır|όχι|нет|ні|לא|لا|いいえ|否|아니[오요])$/i;
const DRAFT =
  /^(draft|entwurf|brouillon|borrador|esborrany|bozza|rascunho|concept|utkast|kladde|luonnos|черновик|下書き|草稿)/i;

export const gradebook: GradebookFormat = {
  isHeader: (cells) =>
    columnOf(cells, 'identifier') >= 0 &&
    columnOf(
      cells,
      'lastmodifiedgrade',
      'lastmodifiedsubmission',
      'gradecanbechanged',
      'maximumgrade',
    ) >= 0,
  read: (table, wanted) => layoutOf(table, columnsByHeader(table, wanted)),
};

export const translatedGradebook: GradebookFormat = {
  loose: true,
  // Any words may be a header, but not a row that was split at the wrong separator.
  isHeader: (cells) =>
    cells.filter((cell) => cell.trim() !== '').length >= 4 && !/[;\t]/.test(cells.join()),
  read(table, wanted) {
    const columns = columnsByContent(table, wanted);
    return columns && layoutOf(table, columns);
  },
};

function layoutOf(table: Table, columns: WorksheetColumns): Layout {
  const header = table.header.cells;
  const students = table.rows.map((row) => studentOf(row, columns));
  const max = maximumOf(table, students, columns.max);
  return {
    header,
    students,
    // The importer overlooks comments in the first column.
    kept: [columns.id, ...[...header.keys()].filter((index) => index !== columns.id)],
    grade: columns.grade,
    max,
    places: 2,
    capped: true,
    comment: columns.comment,
    stripsTags: true,
    finish(cells) {
      // The importer reads no translated date, and would skip the row as changed since.
      const gradedAt = columns.translated && readMoodleTime(cells[columns.gradedAt]!.trim());
      const dated = gradedAt ? cells.with(columns.gradedAt, gradedAt.replace('T', ' ')) : cells;
      // PHP takes a backslash before a quote for an escape. The cells that can have one are HTML.
      return dated.map((cell) => cell.replace(/\\(?="|$)/g, '&#92;'));
    },
    warningsFor: (row) => warningsFor(row, columns, max),
  };
}

function studentOf(row: CsvRow, columns: WorksheetColumns): StudentRow {
  const identifier = textAt(row, columns.id);
  const [group, status] = [textAt(row, columns.group), textAt(row, columns.status)];
  const time = textAt(row, columns.submittedAt);
  const submittedAt = readMoodleTime(time);
  const submitted = columns.translated ? /\d/.test(time) : /^submitted/i.test(status);
  const person = {
    id: /(?<!\d)\d+$/.exec(identifier)?.[0] ?? '',
    name: textAt(row, columns.name) || identifier,
    aliases: columns.aliases.map((index) => textAt(row, index)),
  };
  return {
    ...row,
    roster: {
      person,
      ...(group && { group }),
      ...(submittedAt && { submittedAt }),
      ...deadlineOf(textAt(row, columns.due), status),
      ...((submitted || DRAFT.test(status)) && { submitted: true }),
    },
    closed: NO.test(textAt(row, columns.changeable))
      ? 'their grade is locked in Moodle'
      : undefined,
  };
}

function maximumOf(table: Table, students: StudentRow[], column: number): number | undefined {
  let max: number | undefined;
  for (const row of students.filter(({ roster }) => roster.person.id)) {
    const own = readMaximum(table, textAt(row, column), row.line);
    max ??= own;
    const message = `The maximum is ${own} here and ${max} above. Download the worksheet again.`;
    if (own !== undefined && own !== max) throw refusal(table, message, row.line);
  }
  return max;
}

function warningsFor(row: Graded, columns: WorksheetColumns, max = Infinity): Warning[] {
  const status = textAt(row, columns.status);
  // The importer takes an existing grade for a newer one unless it can read its date.
  const gradedAt = textAt(row, columns.gradedAt);
  const seemsNewer = /\d/.test(gradedAt)
    ? columns.translated && !readMoodleTime(gradedAt)
    : textAt(row, columns.grade) !== '';
  return [
    DRAFT.test(status) &&
      'Moodle has this work as a draft that was never submitted. It was graded like any other: check that it should count.',
    row.score > max &&
      `The score is above the maximum of ${max}, which Moodle would skip, so the maximum was written. Give the extra credit in another grade item.`,
    row.score === 0 &&
      'Some versions of Moodle may skip a grade of 0. After the upload, check that it arrived.',
    seemsNewer &&
      'Moodle will take its own grade for newer, and skip ours. When you upload, tick the box that allows updating records that were modified more recently.',
  ];
}
