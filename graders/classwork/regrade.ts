import type { Concern, ScoreChange } from '../model/class';
import { Fraction } from '../model/fraction';
import type { Override, Result } from '../model/result';
import { isTotal } from '../model/scoring';

const KEPT = 'An earlier grading gave more, and that score was kept.';

/**
 * Under `--never-lower`: the new result with the earlier score, if that was a higher share of its
 * maximum. It guards against a changed rubric, and never against a marker's own correction.
 */
export function keepHigher(result: Result, earlier: Result | undefined): Result {
  if (earlier?.score == null || result.overrides.some(isTotal) || hasLowerMark(result, earlier))
    return result;
  if (result.score === null) return { ...earlier, notes: [...new Set([...earlier.notes, KEPT])] };

  const points =
    earlier.max === 0
      ? earlier.score
      : Fraction.of(earlier.score).share(result.max, earlier.max).rounded();
  if (points <= result.score) return result;
  return {
    ...result,
    score: points,
    overrides: [...result.overrides, { points, was: result.score, kept: true }],
  };
}

function hasLowerMark({ overrides }: Result, earlier: Result): boolean {
  return overrides.some(({ case: name, points = Infinity }) =>
    earlier.cases.some((testCase) => testCase.name === name && points < testCase.score),
  );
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

/** Warns of score changes that probably came from a forgotten option or a changed maximum. */
export function unintendedChanges(
  earlier: Result | undefined,
  result: Result,
  hasDeadline: boolean,
): Concern[] {
  if (!earlier) return [];
  const wasKept = ({ overrides }: Result): boolean => overrides.some(({ kept }) => kept);
  const hasOwnTotal = result.overrides.some((override) => isTotal(override) && !override.kept);
  const messages = [
    hasOwnTotal &&
      earlier.max !== result.max &&
      `A marker set the total, and the maximum has since changed from ${earlier.max} to ${result.max}. Look at that mark again.`,
    wasKept(earlier) &&
      (result.score ?? 0) < (earlier.score ?? 0) &&
      !hasOwnTotal &&
      earlier.max === result.max &&
      'The last run kept a higher score under --never-lower, and this one did not.',
    Boolean(earlier.late?.penalty) &&
      !result.late?.days &&
      !hasDeadline &&
      'The last run deducted for lateness, and this one has no deadline or time to do so. Give --due and --times again.',
  ];
  return messages.flatMap((message) => (message ? { student: result.student, message } : []));
}

/** Whether the marks files now say something other than what a result records. */
export function marksChanged(overrides: Override[], { overrides: recorded }: Result): boolean {
  const summary = (some: Override[]): string =>
    JSON.stringify(
      some
        .filter(({ kept }) => !kept)
        .map((each) => [each.case, each.points, each.due, each.comment]),
    );
  return summary(overrides) !== summary(recorded);
}
