import type { ScoreChange } from '../model/class';
import type { Exercise } from '../model/exercise';
import { Fraction } from '../model/fraction';
import type { Override, Result } from '../model/result';
import { itemNamed } from '../model/rubric';
import { isTotal } from '../model/scoring';
import { sum } from '../reports/wording';
import { type Mark, maxFor } from './marks';

const KEPT = 'An earlier grading gave more, and that score was kept.';
/** The most that rounding to two places can have added to a score. */
const ROUNDING = 0.005;

/** What a result without a score cannot say. */
interface Circumstances {
  exercise: Exercise;
  marks: Mark[];
  daysLate: number | null;
}

/**
 * Under `--never-lower`: the new result with the earlier score, if that was a higher share of its
 * maximum. It guards against a changed rubric, and never against a marker's own correction.
 */
export function keepHigher(
  result: Result,
  earlier: Result | undefined,
  now: Circumstances,
): Result {
  if (earlier?.score == null || result.overrides.some(isTotal)) return result;
  if (isCorrected(result, earlier, now.exercise) || hasLostExtension(earlier, now)) return result;
  if (result.score === null) return { ...earlier, notes: [...new Set([...earlier.notes, KEPT])] };

  const [was, max] = earlier.max === 0 ? [1, 1] : [earlier.max, result.max];
  const points = Fraction.of(earlier.score).share(max, was).rounded();
  if (points <= result.score || ((earlier.score - ROUNDING) * max) / was <= result.score)
    return result;
  return {
    ...result,
    score: points,
    overrides: [...result.overrides, { points, was: result.score, kept: true }],
  };
}

/** Whether `--never-lower` kept this score. */
export function wasKept({ overrides, notes }: Result): boolean {
  return overrides.some(({ kept }) => kept) || notes.includes(KEPT);
}

/** Whether a marker has lowered a case, or withdrawn a mark, since the earlier result. */
function isCorrected(result: Result, earlier: Result, exercise: Exercise): boolean {
  const marksIn = ({ overrides }: Result): Override[] =>
    overrides.filter(({ points, kept }) => points !== undefined && !kept);
  const on = ({ overrides }: Result, name?: string): Override[] =>
    overrides.filter((each) => each.case === name);
  const adjustOf = (marks: Override[]): number => sum(marks.map(({ adjust = 0 }) => adjust));
  const isLower = ({ case: name, points, tallied }: Override): boolean => {
    const [before, max] = [earlier.cases.find((one) => one.name === name), maxFor(name, exercise)];
    const { items } = exercise.cases.find((one) => one.name === name) ?? {};
    const itemsIn = (one: Result): string =>
      JSON.stringify(
        on(one, name).flatMap(({ item }) => (item ? itemNamed(item, items)?.name : [])),
      );
    // The same items at new prices are a changed rubric.
    const isRepriced =
      tallied &&
      on(earlier, name).some((each) => each.tallied) &&
      itemsIn(result) === itemsIn(earlier);
    if (!before || isRepriced) return false;
    const now = points! + adjustOf(on(result, name));
    return now * before.max < before.score * max - ROUNDING * (before.max + max);
  };
  const isAdjustedDown = ({ case: name }: Override): boolean =>
    on(result, name).some(({ disputed }) => disputed) ||
    adjustOf(on(result, name)) < adjustOf(on(earlier, name));
  const isWithdrawn = (mark: Override): boolean =>
    (mark.case === undefined || exercise.cases.some(({ name }) => name === mark.case)) &&
    !marksIn(result).some((other) => other.case === mark.case);
  return (
    marksIn(result).some(isLower) ||
    marksIn(earlier).some(isWithdrawn) ||
    [...result.overrides, ...earlier.overrides].some(isAdjustedDown)
  );
}

/** Whether the work is later than it was, since a marker has withdrawn or shortened its extension. */
function hasLostExtension(earlier: Result, { marks, daysLate }: Circumstances): boolean {
  const before = earlier.overrides.find(({ due }) => due)?.due;
  if (!before || (daysLate ?? 0) <= (earlier.late?.days ?? 0)) return false;
  return !marks.some(({ due }) => due && due.toMillis() >= Date.parse(before));
}

/** `regraded` is the result before `keepHigher`, and `final` the one after. */
export function changeOf(
  earlier: Result | undefined,
  regraded: Result,
  final: Result,
): ScoreChange[] {
  if (earlier?.status === 'incomplete' && final.status === 'incomplete') {
    const [before, after] = [earlier.earned, final.earned];
    return before === after ? [] : [{ student: final.student, before, after, soFar: true }];
  }
  if (!earlier) return [];
  const [before, after] = [earlier.score, final.score];
  // The same points are another grade where they are out of another maximum.
  const isRescaled = Boolean(before && after !== null) && earlier.max !== final.max;
  if (before === after && regraded.score === after && !isRescaled) return [];
  const kept = regraded.score !== after && { wouldBe: regraded.score };
  const outOf = isRescaled && { outOf: { before: earlier.max, after: final.max } };
  return [{ student: final.student, before, after, ...kept, ...outOf }];
}
