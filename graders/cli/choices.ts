import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';

/** Checks a `--language` against the exercise. */
export function chosenLanguage(
  exercise: Exercise,
  language: string | undefined,
): string | undefined {
  if (language === undefined || Object.hasOwn(exercise.languages, language)) return language;
  throw new UsageError(
    `${exercise.id} has no language "${language}". It has ${Object.keys(exercise.languages).join(', ')}.`,
  );
}

/** Reads each `--file WANTED=HANDED_IN`. */
export function chosenFiles(
  exercise: Exercise,
  pairs: string[] = [],
): Record<string, string> | undefined {
  const known = Object.values(exercise.languages).flatMap(({ files, optional }) => [
    ...files,
    ...optional,
  ]);
  const entries = pairs.map((pair) => {
    const [, wanted = '', path = ''] = /^([^=]*)=(.+)$/s.exec(pair) ?? [];
    if (known.includes(wanted)) return [wanted, path.replaceAll('\\', '/')];
    throw new UsageError(
      `--file ${pair} should be NAME=PATH, where NAME is one of ${known.join(', ')}.`,
    );
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function chosenJobs(jobs: number | undefined): number | undefined {
  if (jobs === undefined || (Number.isInteger(jobs) && jobs >= 1)) return jobs;
  throw new UsageError('--jobs should be a whole number, 1 or more.');
}
