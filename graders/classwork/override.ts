import { stringify } from 'csv-stringify/sync';
import { CourseFiles } from '../course/course-files';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { guard } from '../system/csv';
import { explainFileError, isFile } from '../system/files';
import { writeAtomically } from '../system/write-atomically';
import {
  conflictBetween,
  MARK_COLUMNS,
  type MarkColumn,
  type MarkRow,
  readMarkRows,
  toMark,
} from './marks';
import { OutFolder } from './out-folder';
import { earlierResults } from './results-file';
import { StudentLookup } from './student-lookup';
import { readSheet } from './sheet';

type MarkCells = Record<MarkColumn, string>;

const RARE_COLUMNS: MarkColumn[] = ['file', 'language'];

/** Writes a mark to the marker's own file, replacing their earlier one. Returns the file's name. */
export function writeMark(
  course: string,
  exercise: Exercise,
  decision: Partial<MarkCells> & Pick<MarkCells, 'student' | 'by'>,
): string {
  const files = new CourseFiles(course);
  const marker =
    decision.by
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .replace(/^-|-$/g, '')
      .toLowerCase() || 'marks';
  const path = files.path('marks', exercise.id, `${marker}.csv`);
  const cells = Object.fromEntries(
    MARK_COLUMNS.map((column) => [column, decision[column]?.trim() ?? '']),
  ) as MarkCells;
  // A time with no zone is read when grading, which may be given one.
  const zone = exercise.timezone ?? 'UTC';
  const refuse = (message: string): never => {
    throw new UsageError(message);
  };
  const mark = toMark({ cells, file: files.show(path), line: 0 }, exercise, zone, refuse);
  if (!mark)
    return refuse(
      'There is nothing to record. Give --points, --comment, --due, --file or --language.',
    );
  cells.case = mark.case ?? '';

  const others = readMarkRows(files, exercise.id).filter(
    ({ file, cells: { student } }) => file !== mark.file && student === cells.student,
  );
  const own = isFile(path) ? readSheet(files, path, MARK_COLUMNS) : { rows: [], delimiter: ',' };
  files.throwProblems();
  for (const other of others.flatMap((row) => toMark(row, exercise, zone, () => {}) ?? [])) {
    const conflict = conflictBetween(other, mark);
    if (conflict) refuse(conflict);
  }

  const rows = [...own.rows.flatMap((row) => withoutSuperseded(row, cells)), cells];
  const columns = MARK_COLUMNS.filter(
    (column) => !RARE_COLUMNS.includes(column) || rows.some((row) => row[column]),
  );
  const table = [columns, ...rows.map((row) => columns.map((column) => guard(row[column])))];
  try {
    // Without a byte-order mark, Excel reads UTF-8 in its own code page.
    const bom = rows.some((row) => /[^\0-\x7f]/.test(Object.values(row).join('')));
    writeAtomically(path, stringify(table, { delimiter: own.delimiter, bom }));
  } catch (error) {
    refuse(
      `${mark.file} cannot be written: ${explainFileError(error)}. If it is open in a spreadsheet, close it.`,
    );
  }
  return mark.file;
}

/** A student's result from the last run into a folder. */
export function resultOf(out: string, exercise: Exercise, student: string): Result {
  const results = earlierResults(new OutFolder(out), exercise.id);
  if (results.length === 0)
    throw new UsageError(
      `${out} holds no results. Give the folder that "grade" wrote to, or leave out --results.`,
    );
  const enrolments = results.map((result) => ({ person: { ...result.student, aliases: [] } }));
  const found = new StudentLookup(enrolments).find(student);
  if (typeof found === 'string') throw new UsageError(found);
  return results[enrolments.findIndex((enrolment) => enrolment === found)] as Result;
}

/** The row without what the new decision replaces, or nothing if that is all it had. */
function withoutSuperseded({ cells }: MarkRow, decision: MarkCells): MarkCells[] {
  if (cells.student !== decision.student) return [cells];
  const sameCase = cells.case.toLowerCase().replace(/^total$/, '') === decision.case.toLowerCase();
  const sameMatter = {
    points: sameCase,
    comment: sameCase,
    due: true,
    language: true,
    file: cells.file.split('=')[0] === decision.file.split('=')[0],
  };
  const matters = Object.keys(sameMatter) as (keyof typeof sameMatter)[];
  const rest = { ...cells };
  for (const matter of matters) if (decision[matter] && sameMatter[matter]) rest[matter] = '';
  const isEmpty = (row: MarkCells): boolean => matters.every((matter) => !row[matter]);
  return isEmpty(rest) && !isEmpty(cells) ? [] : [rest];
}
