import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { foldersIn, isFolder } from '../system/files';
import { nearest } from '../system/nearest';

/** The package is itself a course, with the five assignments. */
export const BUNDLED_COURSE: string = resolve(__dirname, '..', '..');

/** The nearest folder upward that has `exercises/`. */
export function findCourse(from: string): string | undefined {
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (isFolder(join(folder, 'exercises'))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

export function listExercises(course: string): string[] {
  return foldersIn(join(course, 'exercises'));
}

export function requireExercise(course: string, id: string): void {
  const ids = listExercises(course);
  if (ids.includes(id)) return;
  const suggestion = nearest(id, ids);
  throw new UsageError(
    `There is no exercise "${id}" in ${course}. ` +
      (suggestion
        ? `Did you mean "${suggestion}"? "katabook list" shows them all.`
        : 'Its exercises/ folder is empty.'),
  );
}

export function requireLanguage({ id, languages }: Exercise, language: string): void {
  if (Object.hasOwn(languages, language)) return;
  throw new UsageError(
    `${id} has no language "${language}". It has ${Object.keys(languages).join(', ')}.`,
  );
}
