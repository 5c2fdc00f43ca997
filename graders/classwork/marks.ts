// A marker's decision, from a row in marks/<id>/. Every run reads them, so they survive a regrade.

import type { DateTime } from 'luxon';
import { type Exercise, namedFiles } from '../model/exercise';
import { Fraction } from '../model/fraction';
import { type Place, readPlace, writePlace } from '../model/place';
import type { Override, Result } from '../model/result';
import { itemNamed } from '../model/rubric';
import { maximumOf } from '../model/scoring';
import { nearest } from '../system/nearest';
import { readTime } from '../system/times';
import type { MarkCells, MarkRow } from './marks-files';

export interface Mark {
  student: string;
  /** Absent for the total. */
  case?: string;
  points?: number;
  /** What the case or the exercise was worth when it was marked, if the row says. */
  max?: number;
  /** What was written, where `points` has been scaled from it. */
  marked?: Override['marked'];
  /** Its name in the rubric now. The row may have an earlier one. */
  item?: string;
  adjust?: number;
  /** In the submission that it was made on. */
  place?: Place;
  /** The id of a verdict that this row sets aside. Only a case's latest round of such rows counts. */
  overrules?: { id: string; round: number };
  /** The case's marks hold for this row's submission too. */
  confirms?: true;
  /** The id of a group of alike work that the student does not belong in. */
  leaves?: string;
  due?: DateTime;
  comment?: string;
  by?: string;
  /** The hash of the submission that it was made on, or the start of it. */
  submission?: string;
  /** The exercise's name for a file, and the path handed in. */
  readAs?: [string, string];
  language?: string;
  cells: MarkCells;
  file: string;
  line: number;
}

/** The columns that decide something. The others say what a row is about, and who wrote it. */
const DECISIONS = [
  'item',
  'points',
  'adjust',
  'due',
  'comment',
  'file',
  'language',
  'review',
] as const;
/** With three digits after it, a comma may also be a thousands separator. */
const NUMBER = /^(\d+\.?\d*|\.\d+|\d+,\d\d?)$/;

/** False for a row that decides nothing yet, as in a sheet that is still being filled in. */
export function decides({ cells }: Pick<MarkRow, 'cells'>): boolean {
  return DECISIONS.some((column) => cells[column]);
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

  const mark: Mark = { student: cells.student, case: testCase.name, cells, file, line };
  for (const key of ['comment', 'by', 'language'] as const) if (cells[key]) mark[key] = cells[key];
  if (cells.submission) mark.submission = cells.submission.toLowerCase();
  for (const key of ['points', 'max'] as const) {
    if (NUMBER.test(cells[key])) mark[key] = Number(cells[key].replace(',', '.'));
    else if (cells[key])
      report(
        `"${cells[key]}" is not a number of points. Write the points themselves, such as 7.5, not a change.`,
      );
  }
  readRubricCells(mark, exercise, report);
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

function readRubricCells(mark: Mark, exercise: Exercise, report: (message: string) => void): void {
  const { item, adjust, line, review } = mark.cells;
  const items = exercise.cases.find(({ name }) => name === mark.case)?.items ?? [];
  const known = item && itemNamed(item, items);
  if (known) mark.item = known.name;
  else if (item && items.length === 0) {
    const what = mark.case ? `"${mark.case}"` : 'The total';
    report(
      `${what} has no items, so "${item}" cannot count. Name a manual case that has this item, or remove the row.`,
    );
  } else if (item) {
    const names = items.map(({ name }) => name);
    report(
      `"${mark.case}" has no item "${item}". Did you mean "${nearest(item, names)}"? If it was renamed, list the old name under its "formerly" in cases.yaml. If it is gone, remove this row.`,
    );
  }

  const size = adjust.replace(/^[-+−]/, '');
  if (NUMBER.test(size))
    mark.adjust = Number(size.replace(',', '.')) * (/^[-−]/.test(adjust) ? -1 : 1);
  else if (adjust) report(`"${adjust}" is not a change in points. Write it as 1.5 or -2.`);

  if (line) mark.place = readPlace(line);
  if (line && !mark.place) {
    report(
      `"${line}" is not a place. Write it as Rook.java:23, Rook.java:23-27 or "survey.ipynb, cell 7, line 2".`,
    );
  }

  const [, id, round, left] =
    /^(?:overrules (.+) in round (\d+)|not in group (\w+))$/s.exec(review) ?? [];
  if (id) mark.overrules = { id, round: Number(round) };
  else if (left) mark.leaves = left;
  else if (review === 'confirms' && mark.submission) mark.confirms = true;
  else if (review)
    report(`"${review}" is not what "katabook mark" writes under "review". Clear it.`);
}

/** What an earlier result records of the same points, or else of the same item or comment. */
export function firstUseOf(mark: Mark, earlier: Result | undefined): Override | undefined {
  const written = ({ marked, points }: Mark | Override): unknown => marked?.points ?? points;
  const at = (place?: Place): unknown => place && writePlace(place);
  const isSame = (other: Override): boolean =>
    mark.points !== undefined ||
    (other.comment === mark.comment &&
      other.adjust === mark.adjust &&
      !other.item === !mark.item &&
      at(other.madeAt ?? other.place) === at(mark.place));
  return earlier?.overrides.find(
    (other) =>
      !other.kept &&
      !other.tallied &&
      other.case === mark.case &&
      written(other) === written(mark) &&
      isSame(other),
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
export function conflictBetween(
  earlier: Mark,
  later: Mark,
  pointsCount = true,
): string | undefined {
  const differ = (a: unknown, b: unknown): boolean => a !== undefined && b !== undefined && a !== b;
  const conflicts: [boolean, string][] = [
    [
      pointsCount && earlier.case === later.case && differ(earlier.points, later.points),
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
