// The wording that all class reports share. The texts still need escaping.

import type { Concern } from '../model/class';
import type { Override, Result } from '../model/result';
import { isOpen, isTotal } from '../model/scoring';
import type { Student } from '../model/submission';
import { groupBy } from '../system/group-by';
import { counted, sum } from './wording';

export interface ConcernGroup {
  message: string;
  students: Student[];
  commands: string[];
}

export interface Standing {
  key: 'ungraded' | 'missing' | 'compile-error' | 'late' | 'unmarked' | 'lowest';
  label: string;
  results: Result[];
}

// The locale is fixed so that every machine gives the same order.
const collator = new Intl.Collator('en', { numeric: true });

export function byName<Row extends { student: Student }>(rows: Row[]): Row[] {
  return rows.toSorted(
    ({ student: a }, { student: b }) =>
      collator.compare(a.name, b.name) || collator.compare(a.id, b.id),
  );
}

/** Such as "12 students: 10 graded, 1 ungraded, 1 missing". */
export function describeClass(results: Result[]): string {
  const statuses = ['graded', 'incomplete', 'ungraded', 'missing'];
  const counts = [...new Set([...statuses, ...results.map(({ status }) => status)])]
    .map((status) => ({ status, count: results.filter((each) => each.status === status).length }))
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => `${count} ${status}`);
  return counted(results.length, 'student') + (counts.length > 0 ? `: ${counts.join(', ')}` : '');
}

/** A short remark on a result, such as "2 days late, adjusted". `points` adds the points so far. */
export function remarkOn(result: Result, { points = true } = {}): string {
  const { status, score, earned, late, compileErrors, overrides } = result;
  const lateness = late && (late.days === null ? 'late' : `${counted(late.days, 'day')} late`);
  const total = overrides.find(isTotal);
  return [
    status !== 'graded' && status,
    points && score === null && earned !== null && `${earned} so far`,
    compileErrors.length > 0 && (earned ? 'compile error' : 'does not compile'),
    lateness,
    overrides.some((one) => one !== total && isAdjustment(one)) && 'adjusted',
    total && (total.kept ? 'earlier score kept' : 'total set by a marker'),
  ]
    .filter(Boolean)
    .join(', ');
}

function isAdjustment({ points, was, adjust }: Override): boolean {
  return adjust !== undefined || (points !== undefined && was !== undefined);
}

/** Those who are missing, late, lowest and so on. None is empty. */
export function standingsOf(results: Result[]): Standing[] {
  const withStatus = (wanted: string): Result[] =>
    results.filter(({ status }) => status === wanted);
  const all: Standing[] = [
    { key: 'ungraded', label: 'Ungraded', results: withStatus('ungraded') },
    { key: 'missing', label: 'Missing', results: withStatus('missing') },
    {
      key: 'compile-error',
      label: 'Compile error',
      results: results.filter(({ compileErrors }) => compileErrors.length > 0),
    },
    { key: 'late', label: 'Late', results: results.filter(({ late }) => late) },
    { key: 'unmarked', label: 'Unmarked', results: withStatus('incomplete') },
    { key: 'lowest', label: 'Lowest', results: lowestOf(results) },
  ];
  return all.filter(({ results }) => results.length > 0);
}

/** Whether anyone has a standing but the lowest, which somebody nearly always has. */
export function needsAttention(results: Result[]): boolean {
  return standingsOf(results).some(({ key }) => key !== 'lowest');
}

/** The lowest tenth, or three, with ties, and lowest first. Cases that await a mark do not count. */
function lowestOf(results: Result[]): Result[] {
  const ranked = results
    .flatMap((result) => {
      const { score, earned, max, cases } = result;
      const open = cases.filter((one) => isOpen(one.status) && !one.void && !one.extra);
      const decided = score === null ? max - sum(open.map((one) => one.max - one.score)) : max;
      const points = score ?? earned;
      return points === null || decided <= 0 ? [] : { result, share: points / decided };
    })
    .sort((a, b) => a.share - b.share);
  const cut = ranked.slice(0, Math.max(3, Math.ceil(ranked.length / 10))).at(-1)?.share ?? 0;
  const best = Math.min(1, ranked.at(-1)?.share ?? 0);
  return ranked.filter(({ share }) => share <= cut && share < best).map(({ result }) => result);
}

/** Concerns with the same message become one, in the order in which they first came. */
export function groupConcerns(concerns: Concern[]): ConcernGroup[] {
  return groupBy(concerns, ({ message }) => message).map((group) => {
    const students = group.flatMap(({ student }) => student ?? []);
    return {
      message: group[0].message,
      students: groupBy(students, ({ id }) => id).map(([first]) => first),
      commands: [...new Set(group.flatMap(({ command }) => command || []))],
    };
  });
}
