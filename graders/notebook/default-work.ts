import { dirname, join, resolve } from 'node:path';
import type { Grader } from '../engine/grader';
import { languageOf } from '../languages';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { isFolder } from '../system/files';
import type { NotebookPlace } from './place';

/** The default work: the notebook's folder, or a reference for a notebook in the course. */
export async function defaultWork(
  grader: Grader,
  { course, inCourse }: NotebookPlace,
  exercise: Exercise,
  file: string,
  language?: string,
): Promise<string> {
  return inCourse ? findReference(grader, course, exercise, language) : dirname(resolve(file));
}

/** A reference's folder: by default the first that can run here. */
export async function findReference(
  grader: Grader,
  course: string,
  exercise: Exercise,
  language?: string,
): Promise<string> {
  const folderOf = (id: string): string => join(course, 'solutions', exercise.id, id);
  const languages = language ? [language] : Object.keys(exercise.languages);
  const written = languages.filter((id) => isFolder(folderOf(id)));
  for (const id of written) {
    const opening = grader.toolchain(languageOf(exercise, id));
    if (id === written.at(-1) || (await opening.catch(() => false))) return folderOf(id);
  }
  throw new UsageError(
    `${exercise.id} has no reference in ${languages.join(' or ')}. Give the folder that holds the work.`,
  );
}
