import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import { doubt, type VerificationFinding } from '../../model/verification';

/** Above a third, so that one row in three may expect what an unfinished method returns. */
const LARGE_SHARE = 0.35;
const MOST_NAMED = 3;

/** Warns if a starter or an empty submission earns a large share of the points. */
export function freePoints(result: Result): VerificationFinding[] {
  const { earned, max, cases } = result;
  if (!earned) return [];
  if (hasFullMarks(result) && earned >= max) return [doubt('already earns full marks.')];
  if (earned < max * LARGE_SHARE && !hasFullMarks(result)) return [];

  const sources = cases
    .filter((testCase) => testCase.score > 0 && !testCase.void)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_NAMED)
    .map(({ name, score }) => `"${name}" (${score})`);
  const message =
    `already earns ${earned} of ${max}, the most from ${sources.join(', ')}. ` +
    'Use "credit: all" or "requires", or move points to cases that take work.';
  return [doubt(message)];
}
