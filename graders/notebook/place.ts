// Which exercise a notebook is for, and which work it runs against.

import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { findCourse, listExercises } from '../course/course';
import type { Grader } from '../grading/grader';
import { languageOf } from '../languages';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { isFolder } from '../system/files';
import { nearest } from '../system/nearest';
import { SUFFIX } from './files';

/** Where a notebook belongs. */
export interface NotebookPlace {
  course: string;
  /** The exercise. */
  id: string;
  /** It lies in the course's exercises/, and not beside someone's code. */
  inCourse: boolean;
}

/** Finds a notebook's exercise by its name or its folder, in the course given or the nearest upward. */
export function placeOfNotebook(file: string, course?: string): NotebookPlace {
  const folder = dirname(resolve(file));
  course = course === undefined ? findCourse(folder) : resolve(course);
  if (course === undefined) {
    throw new UsageError(
      `There is no course for ${basename(file)}: no folder from its own upward has exercises/. Say where the course is.`,
    );
  }
  const ids = listExercises(course);
  const [owner = ''] = relative(join(course, 'exercises'), folder).split(sep);
  if (ids.includes(owner)) return { course, id: owner, inCourse: true };

  const name = basename(file).replace(SUFFIX, '').replace(/\.md$/i, '');
  // A copy may be called "chess (1)" or "chess-notes", and may lie in chess/java/.
  const begins = (id: string): boolean =>
    name.toLowerCase().startsWith(id.toLowerCase()) && !/^[\p{L}]/u.test(name.slice(id.length));
  const id =
    ids.find((id) => id === name) ??
    ids.filter(begins).sort((a, b) => b.length - a.length)[0] ??
    [basename(folder), basename(dirname(folder))].find((each) => ids.includes(each));
  if (id !== undefined) return { course, id, inCourse: false };
  const suggestion = nearest(name, ids);
  throw new UsageError(
    `Neither the name nor the folder of ${basename(file)} is an exercise of ${course}. ` +
      (suggestion
        ? `Name it after one, such as ${suggestion}.kata.md.`
        : 'Its exercises/ folder is empty.'),
  );
}

/** The notebook's own folder or, in the course, a reference. */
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
