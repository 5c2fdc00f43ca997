// A marker's decision, from a row in marks/<id>/. Every run reads them, so they survive a regrade.

import type { DateTime } from 'luxon';
import { type Exercise, namedFiles } from '../model/exercise';
import { Fraction } from '../model/fraction';
import type { Override, Result } from '../model/result';
import { maximumOf } from '../model/scoring';
import { nearest } from '../system/nearest';
import { readTime } from '../system/times';
import type { MarkRow } from './marks-files';

export interface Mark {
  student: string;
  /** Absent for the total. */
  case?: string;
  points?: number;
  /** What the case or the exercise was worth when it was marked, if the row says. */
  max?: number;
  /** What was written, where `points` has been scaled from it. */
  marked?: Override['marked'];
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

/** False for a row that decides nothing yet, as in a sheet that is still being filled in. */
export function decides({ cells }: MarkRow): boolean {
  return [cells.points, cells.due, cells.comment, cells.file, cells.language].some(Boolean);
}

/** The case that a row's cell means, or no name for the total. Undefined if there is no such case. */
export function caseNamed(cell: string, { cases }: Exercise): { name?: string } | undefined {
  const fold = (name: string): string => name.normalize('NFC').toLowerCase();
  const alike = cases.filter(({ name }) => fold(name) === fold(cell));
  const testCase = alike.length === 1 ? alike[0] : alike.find(({ name }) => name === cell);
  return testCase ?? (['', 'total'].includes(fold(cell)) ? {} : undefined);
}

/** What a case is worth now, or the whole exercise. */
export function maxFor(name: string | undefined, exercise: Exercise): number {
  const testCase = exercise.cases.find((each) => each.name === name);
  return testCase ? Fraction.of(testCase.points).rounded() : maximumOf(exercise);
}

export function toMark(
  row: MarkRow,
  exercise: Exercise,
  zone: string | undefined,
  report: (message: string) => void,
): Mark | undefined {
  const { cells, file, line } = row;
  if (!decides(row)) return undefined;
  if (cells.student === '') return void report('This row names no student. Add their id.');

  const testCase = caseNamed(cells.case, exercise);
  if (!testCase) {
    const names = exercise.cases.map(({ name }) => name);
    return void report(
      `No case is named "${cells.case}". Did you mean "${nearest(cells.case, names)}"? Leave it empty for the total.`,
    );
  }

  const mark: Mark = { student: cells.student, case: testCase.name, file, line };
  for (const key of ['comment', 'by', 'language'] as const) if (cells[key]) mark[key] = cells[key];
  if (cells.submission) mark.submission = cells.submission.toLowerCase();
  for (const key of ['points', 'max'] as const) {
    // With three digits after it, a comma may also be a thousands separator.
    if (/^(\d+\.?\d*|\.\d+|\d+,\d\d?)$/.test(cells[key]))
      mark[key] = Number(cells[key].replace(',', '.'));
    else if (cells[key])
      report(
        `"${cells[key]}" is not a number of points. Write the points themselves, such as 7.5, not a change.`,
      );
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

/** What an earlier result records of the same points. */
export function firstUseOf(mark: Mark, earlier: Result | undefined): Override | undefined {
  const written = ({ marked, points }: Mark | Override): unknown => marked?.points ?? points;
  return earlier?.overrides.find(
    (other) => !other.kept && other.case === mark.case && written(other) === written(mark),
  );
}

/** What a mark's case, or the exercise, was worth in earlier runs. */
export interface EarlierPrices {
  /** In the last run. */
  last?: number;
  /** In the run that first read these points. */
  first?: number;
}

export function pricesIn(earlier: Result | undefined, mark: Mark): EarlierPrices {
  const last = (mark.case ? earlier?.cases.find(({ name }) => name === mark.case) : earlier)?.max;
  const use = firstUseOf(mark, earlier);
  return { last, first: use && (use.marked?.max ?? last) };
}

/**
 * The mark with its points as the same share of what the case is worth now. A row that does not say
 * what it was out of was out of what the case was worth when a run first read the row.
 */
export function priced(
  mark: Mark,
  exercise: Exercise,
  earlier: EarlierPrices,
  report: (message: string) => void,
): Mark {
  const { case: name, points: written } = mark;
  if (written === undefined) return mark;
  const what = name ? `"${name}"` : 'the exercise';
  const now = maxFor(name, exercise);
  const { last = now, first } = earlier;
  const max = mark.max ?? first ?? now;
  if ((mark.max ?? first) === undefined && last !== now && written > 0 && written <= last) {
    report(
      `${name ? what : 'The exercise'} was worth ${last} in the last run and is worth ${now} now. Say which of them ${written} is out of, under a column "max".`,
    );
    return mark;
  }

  const isScaled = max !== now && max > 0;
  const points = isScaled ? Fraction.of(written).share(now, max).rounded() : written;
  const counted = exercise.cases.filter((each) => (name ? each.name === name : !each.void));
  const most = Fraction.sum(counted.map((each) => Fraction.of(each.points))).rounded();
  if (points > most + 1e-9 && !(isScaled && first === max)) {
    report(
      `${written} is more than the ${isScaled ? max : most} points of ${what}. For a bonus, add a manual case with "extra: true".`,
    );
  }
  return isScaled ? { ...mark, points, marked: { points: written, max } } : mark;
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
