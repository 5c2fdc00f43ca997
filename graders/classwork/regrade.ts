import type { ScoreChange } from '../model/class';
import { Fraction } from '../model/fraction';
import type { Override, Result } from '../model/result';
import { isTotal } from '../model/scoring';

const KEPT = 'An earlier grading gave more, and that score was kept.';
/** The most that rounding to two places can have added to a score. */
const ROUNDING = 0.005;

/**
 * Under `--never-lower`: the new result with the earlier score, if that was a higher share of its
 * maximum. It guards against a changed rubric, and never against a marker's own correction.
 */
export function keepHigher(result: Result, earlier: Result | undefined): Result {
  if (earlier?.score == null || result.overrides.some(isTotal) || isCorrected(result, earlier))
    return result;
  if (result.score === null) return { ...earlier, notes: [...new Set([...earlier.notes, KEPT])] };

  const [was, now] = earlier.max === 0 ? [1, 1] : [earlier.max, result.max];
  const points = Fraction.of(earlier.score).share(now, was).rounded();
  if (points <= result.score || ((earlier.score - ROUNDING) * now) / was <= result.score)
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
function isCorrected(result: Result, earlier: Result): boolean {
  const marksIn = ({ overrides }: Result): Override[] =>
    overrides.filter(({ points, kept }) => points !== undefined && !kept);
  const caseIn = ({ cases }: Result, { case: name }: Override): Result['cases'][0] | undefined =>
    cases.find((testCase) => testCase.name === name);
  const isLower = (mark: Override): boolean => {
    const [before, now] = [caseIn(earlier, mark), caseIn(result, mark)];
    if (!before || !now) return false;
    return now.score * before.max < before.score * now.max - ROUNDING * (before.max + now.max);
  };
  const isWithdrawn = (mark: Override): boolean =>
    (mark.case === undefined || caseIn(result, mark) !== undefined) &&
    !marksIn(result).some((other) => other.case === mark.case);
  return marksIn(result).some(isLower) || marksIn(earlier).some(isWithdrawn);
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
  if (!earlier || (earlier.score === final.score && regraded.score === final.score)) return [];
  const kept = regraded.score !== final.score && { wouldBe: regraded.score };
  return [{ student: final.student, before: earlier.score, after: final.score, ...kept }];
}
