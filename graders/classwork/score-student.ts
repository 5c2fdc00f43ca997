import { emptyResult, toResult } from '../engine/results';
import type { Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { GradedHandIn } from './grade-hand-ins';
import type { Lateness } from './lateness';
import type { Mark } from './marks';
import { type Followed, toOverrides } from './overrides';
import { keepHigher } from './regrade';

export interface StudentToScore {
  enrolment: Enrolment;
  /** Absent where nothing was handed in. */
  graded?: GradedHandIn;
  marks: Mark[];
  followed?: Map<Mark, Followed>;
  lateness: Pick<Lateness, 'due' | 'days'>;
  earlier: Result | undefined;
}

/** Adds marks and lateness to what running found. `regraded` is the result before `--never-lower`. */
export function scoreStudent(
  exercise: Exercise,
  { enrolment, graded, marks, followed, lateness, earlier }: StudentToScore,
  neverLower = false,
): { regraded: Result; result: Result } {
  const student = { id: enrolment.person.id, name: enrolment.person.name };
  const unscored = graded
    ? { ...graded.unscored, student }
    : emptyResult(student, { status: 'missing', reason: 'Nothing was handed in.' });
  const work = { exercise, hash: unscored.submissionHash, earlier, deadline: lateness.due };
  const overrides = toOverrides(marks, work, followed);
  const regraded = toResult(exercise, unscored, { overrides, lateDays: lateness.days });
  if (graded?.coverage) regraded.coverage = graded.coverage;
  const now = { exercise, marks, daysLate: lateness.days };
  return { regraded, result: neverLower ? keepHigher(regraded, earlier, now) : regraded };
}
