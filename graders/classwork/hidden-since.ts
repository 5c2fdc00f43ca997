import type { Grader } from '../engine/grader';
import type { Exercise } from '../model/exercise';
import type { CaseResult, Result } from '../model/result';

/** A result that was kept from an earlier exercise, with whatever has been hidden since marked so. */
export async function withHiddenAsNow(
  result: Result,
  exercise: Exercise,
  grader: Grader,
): Promise<Result> {
  if (result.language === null) return result;
  const plan = await grader.planFor(exercise, result.language).catch(() => undefined);
  const asNow = (kept: CaseResult): CaseResult => {
    const hidden =
      kept.hidden || exercise.cases.some((one) => one.hidden && one.name === kept.name);
    const parts = plan?.find(({ testCase }) => testCase.name === kept.name)?.parts ?? [];
    if (plan && !parts.some((part) => part.hidden)) return { ...kept, hidden };
    // A hidden part may have been renamed too, so only those known to be visible stay so.
    const visible = new Set(parts.filter((part) => !part.hidden).map(({ name }) => name));
    return {
      ...kept,
      hidden,
      parts: kept.parts.map((part) => (visible.has(part.name) ? part : { ...part, hidden: true })),
    };
  };
  return { ...result, cases: result.cases.map(asNow) };
}
