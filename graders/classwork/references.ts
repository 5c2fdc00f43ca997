import { readReference } from '../course/solutions';
import type { OutcomeStore } from '../engine/cache';
import type { Grader } from '../engine/grader';
import { toResult } from '../engine/results';
import { CourseError, GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { costlyCases, hasFullMarks } from '../model/full-marks';

/** Returns a check that rejects unless a language's reference, if any, earns full marks here. */
export function referenceFirst(
  grader: Grader,
  course: string,
  exercise: Exercise,
  store: OutcomeStore,
): (language: string) => Promise<void> {
  const tryReference = async (language: string): Promise<void> => {
    const reference = readReference(course, exercise.id, language);
    if (!reference) return;
    const result = toResult(exercise, await grader.runReference(exercise, reference, store));
    if (result.status === 'ungraded') {
      trials.delete(language);
      throw new GraderFault(
        `The ${language} reference could not be graded, so neither was this. ${result.reason}`,
      );
    }
    if (hasFullMarks(result)) return;

    const lost =
      costlyCases(result)
        .map(({ name }) => `"${name}"`)
        .join(', ') || 'compiling';
    const message = `The reference earns ${result.earned} of ${result.max}, losing points in ${lost}, so no result was written. See why with "katabook verify ${exercise.id}".`;
    throw new CourseError([{ file: `solutions/${exercise.id}/${language}`, message }]);
  };

  const trials = new Map<string, Promise<void>>();
  return (language) => {
    if (!trials.has(language)) trials.set(language, tryReference(language));
    return trials.get(language) as Promise<void>;
  };
}
