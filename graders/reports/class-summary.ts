// The wording that all class reports share. The texts still need escaping.

import type { Concern } from '../model/class';
import type { Result } from '../model/result';
import type { Student } from '../model/submission';
import { groupBy } from '../system/group-by';
import { counted } from './wording';

export interface ConcernGroup {
  message: string;
  students: Student[];
  commands: string[];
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

/** A short remark on a result, such as "2 days late, adjusted". */
export function remarkOn(result: Result): string {
  const { status, score, earned, late, compileErrors, overrides } = result;
  const lateness = late && (late.days === null ? 'late' : `${counted(late.days, 'day')} late`);
  return [
    status !== 'graded' && status,
    score === null && earned !== null && `${earned} so far`,
    compileErrors.length > 0 && (earned ? 'compile error' : 'does not compile'),
    lateness,
    overrides.some(({ points, was }) => points !== undefined && was !== undefined) && 'adjusted',
  ]
    .filter(Boolean)
    .join(', ');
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
