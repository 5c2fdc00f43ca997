import type { ScoreChange } from '../model/class';
import { Fraction } from '../model/fraction';
import type { Result } from '../model/result';

const KEPT = 'An earlier grading gave more, and that score was kept.';

/**
 * Under `--never-lower`: the new result with the earlier score, if that was a higher share of its
 * maximum. A total that a person gave is never second-guessed.
 */
export function keepHigher(result: Result, earlier: Result | undefined): Result {
  const hasOwnTotal = result.overrides.some(
    (override) => override.case === undefined && override.points !== undefined,
  );
  if (earlier?.score == null || hasOwnTotal) return result;
  if (result.score === null) return { ...earlier, notes: [...new Set([...earlier.notes, KEPT])] };

  const points =
    earlier.max === 0
      ? earlier.score
      : Fraction.of(earlier.score).share(result.max, earlier.max).rounded();
  if (points <= result.score) return result;
  return {
    ...result,
    score: points,
    overrides: [...result.overrides, { points, was: result.score, comment: KEPT }],
  };
}

/** `regraded` is the result before `keepHigher`, and `final` the one after. */
export function changeOf(
  earlier: Result | undefined,
  regraded: Result,
  final: Result,
): ScoreChange[] {
  if (!earlier || (earlier.score === final.score && regraded.score === final.score)) return [];
  const kept = regraded.score !== final.score && { wouldBe: regraded.score };
  return [{ student: final.student, before: earlier.score, after: final.score, ...kept }];
}
