// Which references to take when a command is given no submission.

import { join } from 'node:path';
import { readReference } from '../course/solutions';
import type { Grader } from '../engine/grader';
import { languagesOf } from '../languages';
import type { Language } from '../languages/language';
import { RuntimeMissing, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';

export interface ReferenceSolution {
  exercise: Exercise;
  language: Language;
  submission: Submission;
  folder: string;
}

export interface ReferenceFilter {
  language?: string;
  toMeasure?: boolean;
  /** Every usable reference, not only the first. */
  all?: boolean;
}

/**
 * The references that this machine can run or measure, and why it cannot use the others. If none is
 * usable, the first is returned anyway, so that running it reports what is missing.
 */
export async function usableReferences(
  grader: Grader,
  course: string,
  exercises: Exercise[],
  { language, toMeasure, all }: ReferenceFilter,
): Promise<{ references: [ReferenceSolution, ...ReferenceSolution[]]; obstacles: string[] }> {
  const written = exercises.flatMap((exercise) => referencesOf(course, exercise, language));
  if (!written[0]) {
    const [only] = exercises.length === 1 ? exercises : [];
    throw new UsageError(
      `${only?.id ?? 'This course'} has no reference${language ? ` in ${language}` : ''} under solutions/. Give the folder that holds the submission too: "." is this one.`,
    );
  }

  const usable: ReferenceSolution[] = [];
  const obstacles = new Set<string>();
  for (const reference of written) {
    const { name, can } = reference.language;
    const obstacle =
      (await whyNotInstalled(grader.toolchain(reference.language))) ??
      (toMeasure && !can.includes('coverage') && `Coverage cannot be measured in ${name}.`);
    if (obstacle) obstacles.add(obstacle);
    else if (all) usable.push(reference);
    else return { references: [reference], obstacles: [] };
  }
  const [first, ...others] = usable;
  return first
    ? { references: [first, ...others], obstacles: [...obstacles] }
    : { references: [written[0]], obstacles: [] };
}

/** What a language lacks here, if opening it fails for that. Any other fault shows when code is run. */
export function whyNotInstalled(opening: Promise<unknown>): Promise<string | undefined> {
  return opening.then(
    () => undefined,
    (error) => (error instanceof RuntimeMissing ? error.message : undefined),
  );
}

export function referencesOf(
  course: string,
  exercise: Exercise,
  only?: string,
): ReferenceSolution[] {
  return languagesOf(exercise)
    .filter(({ id }) => id === (only ?? id))
    .flatMap((language) => {
      const submission = readReference(course, exercise.id, language.id);
      const folder = join(course, 'solutions', exercise.id, language.id);
      return submission ? { exercise, language, submission, folder } : [];
    });
}
