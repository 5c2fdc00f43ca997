// Writes a mark to the marker's own sheet.

import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { CourseFiles } from '../course/course-files';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { guard } from '../system/csv';
import { isFile, unwritable } from '../system/files';
import { tryLock } from '../system/lock';
import { writeAtomically } from '../system/write-atomically';
import { hashesOf } from './class-input';
import { enrol } from './enrol';
import { KeptWork } from './kept-work';
import { conflictBetween, maxFor, priced, pricesIn, toMark } from './marks';
import { MARK_COLUMNS, type MarkColumn, type MarkRow, readMarkRows } from './marks-files';
import { OutFolder } from './out-folder';
import { earlierResults } from './results-file';
import { fileNameOf, Sections } from './sections';
import { Settings } from './settings';
import { readSheet } from './sheet';
import { StudentLookup } from './student-lookup';

type MarkCells = Record<MarkColumn, string>;
type Decision = Partial<MarkCells> & Pick<MarkCells, 'student' | 'by'>;

const RARE_COLUMNS: MarkColumn[] = ['file', 'language', 'max', 'section'];
const LONGEST_WAIT_MS = 30_000;

/** A student of the class that was graded into a folder. */
export interface GradedStudent {
  result: Result;
  sections: Sections;
}

/** Records a decision in place of the marker's earlier one on the same matter. Returns the file. */
export async function writeMark(
  course: string,
  exercise: Exercise,
  decision: Decision,
  graded?: GradedStudent,
): Promise<string> {
  const files = new CourseFiles(course);
  const path = files.path('marks', exercise.id, `${fileNameOf(decision.by) || 'marks'}.csv`);
  const file = files.show(path);
  const cells = Object.fromEntries(
    MARK_COLUMNS.map((column) => [column, decision[column]?.trim() ?? '']),
  ) as MarkCells;
  // A time with no zone is read when grading, which may be given one.
  const zone = exercise.timezone ?? 'UTC';
  const written = toMark({ cells, file, line: 0 }, exercise, zone, refuse);
  if (!written)
    refuse('There is nothing to record. Give --points, --comment, --due, --file or --language.');
  const mark = priced(written, exercise, {}, refuse);
  cells.case = mark.case ?? '';
  if (mark.points !== undefined) cells.max = String(maxFor(mark.case, exercise));

  const sections = graded?.sections ?? new Sections(course, exercise.id);
  cells.section = sections.name ?? '';
  const candidates = sections.othersWith(cells.student);
  if (!graded && candidates.length > 1) {
    refuse(
      `"${cells.student}" is a student of the sections ${candidates.join(' and ')}. Give --results with the folder of the one that you mean.`,
    );
  }
  const isSameStudent = (row: MarkRow): boolean =>
    row.cells.student === cells.student && (!graded || sections.owns(row.cells) === true);

  await whileLocked(path, file, () => {
    const others = readMarkRows(files, exercise.id).filter((row) => row.file !== file);
    const own = isFile(path) ? readSheet(files, path, MARK_COLUMNS) : { rows: [], delimiter: ',' };
    files.throwProblems();
    for (const row of others.filter(isSameStudent)) {
      const other = toMark(row, exercise, zone, () => {});
      const asGraded = other && priced(other, exercise, pricesIn(graded?.result, other), () => {});
      const conflict = asGraded && conflictBetween(asGraded, mark);
      if (conflict) refuse(conflict);
    }

    const earlier = own.rows.flatMap((row) =>
      isSameStudent(row) ? withoutSuperseded(row.cells, cells) : row.cells,
    );
    if (graded) sections.save();
    writeAtomically(path, renderSheet([...earlier, cells], own.delimiter));
  });
  return file;
}

export function findGraded(
  course: string,
  exercise: Exercise,
  folder: string,
  student: string,
): GradedStudent {
  const out = new OutFolder(folder);
  const results = earlierResults(out, exercise.id);
  if (results.length === 0)
    refuse(
      `${folder} holds no results. Give the folder that "grade" wrote to, or leave out --results.`,
    );
  const work = new KeptWork(out);
  const { enrolments: withWork } = enrol({ system: 'folders', handIns: work.handIns }, undefined);
  const byId = new Map(withWork.map((enrolment) => [enrolment.person.id, enrolment]));
  const enrolments = results.map((result) => ({
    result,
    history: byId.get(result.student.id)?.history,
    person: { ...result.student, aliases: [] },
  }));
  const found = new StudentLookup(enrolments).find(student);
  if (typeof found === 'string') refuse(found);
  const sections = new Sections(course, exercise.id, {
    name: new Settings(out, exercise.id, results).section,
    paths: [folder, ...work.paths],
    students: enrolments.map((one) => ({ person: one.person, hashes: hashesOf(one, one.result) })),
  });
  return { result: enrolments.find((one) => one === found)!.result, sections };
}

function refuse(message: string): never {
  throw new UsageError(message);
}

/** Two commands that read a sheet at the same time would each write it without the other's row. */
async function whileLocked(path: string, file: string, change: () => void): Promise<void> {
  try {
    for (const start = Date.now(); ; await sleep(10 + 90 * Math.random())) {
      const lock = tryLock(dirname(path), `${basename(path)}.lock`);
      if ('release' in lock) {
        try {
          return change();
        } finally {
          lock.release();
        }
      }
      if (Date.now() - start > LONGEST_WAIT_MS)
        refuse(
          `Another command is writing ${file}. If it is gone, delete ${lock.heldBy.file} there.`,
        );
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code) throw error;
    throw unwritable(file, error, 'If it is open in a spreadsheet, close it.');
  }
}

/** The row without what the new decision replaces, or nothing if that is all it had. Comments add up. */
function withoutSuperseded(cells: MarkCells, decision: MarkCells): MarkCells[] {
  const sameCase = cells.case.toLowerCase().replace(/^total$/, '') === decision.case.toLowerCase();
  const sameMatter = {
    points: sameCase,
    comment: sameCase && cells.comment === decision.comment,
    due: true,
    language: true,
    file: cells.file.split('=')[0] === decision.file.split('=')[0],
  };
  const matters = Object.keys(sameMatter) as (keyof typeof sameMatter)[];
  const rest = { ...cells };
  for (const matter of matters) if (decision[matter] && sameMatter[matter]) rest[matter] = '';
  if (!rest.points) rest.max = '';
  const isEmpty = (row: MarkCells): boolean => matters.every((matter) => !row[matter]);
  return isEmpty(rest) && !isEmpty(cells) ? [] : [rest];
}

function renderSheet(rows: MarkCells[], delimiter: string): string {
  const columns = MARK_COLUMNS.filter(
    (column) => !RARE_COLUMNS.includes(column) || rows.some((row) => row[column]),
  );
  const table = [columns, ...rows.map((row) => columns.map((column) => guard(row[column])))];
  // Without a byte-order mark, Excel reads UTF-8 in its own code page.
  const bom = rows.some((row) => /[^\0-\x7f]/.test(Object.values(row).join('')));
  return stringify(table, { delimiter, bom });
}
