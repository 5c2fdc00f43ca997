// Markers' decisions, from marks/<id>/*.csv. Every run reads them, so they survive a regrade.

import type { DateTime } from 'luxon';
import { CourseFiles } from '../course/course-files';
import type { Enrolment } from '../model/class';
import { type Exercise, namedFiles } from '../model/exercise';
import { filesUnder } from '../system/files';
import { nearest } from '../system/nearest';
import type { StudentLookup } from './student-lookup';
import { readSheet, type SheetRow } from './sheet';
import { readTime } from './times';

export const MARK_COLUMNS = [
  'student',
  'case',
  'points',
  'due',
  'comment',
  'by',
  'submission',
  'file',
  'language',
] as const;
export type MarkColumn = (typeof MARK_COLUMNS)[number];
export type MarkRow = SheetRow<MarkColumn>;

export interface Mark {
  student: string;
  /** Absent for the total. */
  case?: string;
  points?: number;
  due?: DateTime;
  comment?: string;
  by?: string;
  /** The hash of the submission that it was made on, or the start of it. */
  submission?: string;
  /** The exercise's name for a file, and the path handed in. */
  readAs?: [string, string];
  language?: string;
  file: string;
  line: number;
}

export function readMarkRows(files: CourseFiles, id: string): MarkRow[] {
  const folder = files.path('marks', id);
  // Excel and LibreOffice leave lock files beside an open sheet.
  const names = filesUnder(folder).filter((name) => !/(^|\/)~\$/.test(name));
  for (const name of names.filter((other) => /\.(xlsx?|ods|numbers)$/i.test(other))) {
    if (names.includes(name.replace(/\.\w+$/, '.csv'))) continue;
    files.report({
      file: `marks/${id}/${name}`,
      message: 'Marks are read from CSV files alone. Save this one as CSV.',
    });
  }
  return names
    .filter((name) => /\.(csv|tsv)$/i.test(name))
    .flatMap((name) => readSheet(files, `${folder}/${name}`, MARK_COLUMNS).rows);
}

/** Each student's marks. It throws a CourseError with every mark that is unreadable, unknown or in conflict. */
export function readMarks(
  course: string,
  exercise: Exercise,
  people: StudentLookup,
  zone: string | undefined,
): Map<Enrolment, Mark[]> {
  const files = new CourseFiles(course);
  const marks = new Map<Enrolment, Mark[]>();
  for (const row of readMarkRows(files, exercise.id)) {
    const report = (message: string): void =>
      files.report({ file: row.file, line: row.line, message });
    const mark = toMark(row, exercise, zone, report);
    if (!mark) continue;
    const enrolment = people.find(mark.student);
    if (typeof enrolment === 'string') {
      report(
        `${enrolment} Mend or remove this row. A student who handed nothing in is known only from --gradebook.`,
      );
      continue;
    }
    const earlier = marks.get(enrolment) ?? [];
    for (const conflict of earlier.flatMap((other) => conflictBetween(other, mark) ?? []))
      report(conflict);
    marks.set(enrolment, [...earlier, mark]);
  }
  files.throwProblems();
  return marks;
}

/** Undefined for a row that decides nothing yet, as in a sheet that is still being filled in. */
export function toMark(
  { cells, file, line }: MarkRow,
  exercise: Exercise,
  zone: string | undefined,
  report: (message: string) => void,
): Mark | undefined {
  if (![cells.points, cells.due, cells.comment, cells.file, cells.language].some(Boolean))
    return undefined;
  if (cells.student === '') return void report('This row names no student. Add their id.');

  const names = exercise.cases.map(({ name }) => name);
  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  const alike = exercise.cases.filter(({ name }) => fold(name) === fold(cells.case));
  const testCase = alike.length === 1 ? alike[0] : alike.find(({ name }) => name === cells.case);
  if (!testCase && !['', 'total'].includes(fold(cells.case))) {
    return void report(
      `No case is named "${cells.case}". Did you mean "${nearest(cells.case, names)}"? Leave it empty for the total.`,
    );
  }

  const mark: Mark = { student: cells.student, case: testCase?.name, file, line };
  for (const key of ['comment', 'by', 'language'] as const) if (cells[key]) mark[key] = cells[key];
  if (cells.submission) mark.submission = cells.submission.toLowerCase();
  if (cells.points) {
    // With three digits after it, a comma may also be a thousands separator.
    mark.points = /^\+?(\d+\.?\d*|\.\d+|\d+,\d\d?)$/.test(cells.points)
      ? Number(cells.points.replace(',', '.'))
      : NaN;
    const most =
      testCase?.points ??
      exercise.cases.filter((each) => !each.void).reduce((total, { points }) => total + points, 0);
    if (Number.isNaN(mark.points) || cells.points.startsWith('+')) {
      report(
        `"${cells.points}" is not a number of points. Write the points that are earned, such as 7.5, not a change.`,
      );
    } else if (mark.points > most + 1e-9) {
      report(
        `${cells.points} is more than the ${Number(most.toFixed(2))} points of ${testCase ? `"${testCase.name}"` : 'the exercise'}. For a bonus, add a manual case with "extra: true".`,
      );
    }
  }
  if (cells.due) {
    const due = readTime(cells.due, zone, 'deadline');
    if (typeof due === 'string') report(due);
    else mark.due = due;
  }
  if (cells.file) {
    const known = Object.values(exercise.languages).flatMap(namedFiles);
    const [, wanted = '', path = ''] = /^([^=]*)=(.+)$/s.exec(cells.file) ?? [];
    if (known.includes(wanted)) mark.readAs = [wanted, path.replaceAll('\\', '/')];
    else report(`"${cells.file}" should be NAME=PATH, where NAME is one of ${known.join(', ')}.`);
  }
  if (mark.language && !Object.hasOwn(exercise.languages, mark.language)) {
    report(
      `The exercise has no language "${mark.language}". It has ${Object.keys(exercise.languages).join(', ')}.`,
    );
  }
  return mark;
}

/** Describes the conflict between two marks, if any. Neither wins by its file's name or age. */
export function conflictBetween(earlier: Mark, later: Mark): string | undefined {
  const differ = (a: unknown, b: unknown): boolean => a !== undefined && b !== undefined && a !== b;
  const conflicts: [boolean, string][] = [
    [
      earlier.case === later.case && differ(earlier.points, later.points),
      `${earlier.points} points for ${earlier.case ? `"${earlier.case}"` : 'the total'}`,
    ],
    [differ(earlier.due?.toMillis(), later.due?.toMillis()), 'another deadline'],
    [differ(earlier.language, later.language), 'another language'],
    [
      earlier.readAs?.[0] === later.readAs?.[0] && differ(earlier.readAs?.[1], later.readAs?.[1]),
      `another file for ${earlier.readAs?.[0]}`,
    ],
  ];
  const what = conflicts.find(([holds]) => holds)?.[1];
  return (
    what &&
    `This conflicts with ${earlier.file}:${earlier.line}, which has ${what} (student ${later.student}). Remove one of the two.`
  );
}
