import { requireLanguage } from '../../course/course';
import { readReference } from '../../course/solutions';
import type { Grader } from '../../engine/grader';
import { languageOf } from '../../languages';
import { RuntimeMissing, UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { Submission } from '../../model/submission';
import { whyNotInstalled } from '../references';

/** The references that this machine can run: at least one, with a warning for each other. */
export async function referencesOf(
  grader: Grader,
  course: string,
  exercise: Exercise,
  only: string | undefined,
): Promise<{ references: Submission[]; warnings: string[] }> {
  const { id } = exercise;
  if (only !== undefined) requireLanguage(exercise, only);
  const languages = only === undefined ? Object.keys(exercise.languages) : [only];
  const written = languages.flatMap((language) => readReference(course, id, language) ?? []);
  if (written.length === 0)
    throw new UsageError(
      `${id} has no reference to record from. Put one in solutions/${id}/${languages[0]}/.`,
    );

  const references: Submission[] = [];
  const warnings: string[] = [];
  for (const reference of written) {
    const { language = '' } = reference;
    const missing = await whyNotInstalled(grader.toolchain(languageOf(exercise, language)));
    if (missing) warnings.push(`The ${language} reference was not run. ${missing}`);
    else references.push(reference);
  }
  if (references.length === 0) throw new RuntimeMissing(warnings.join('\n'));
  return { references, warnings };
}
