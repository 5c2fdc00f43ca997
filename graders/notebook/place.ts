import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { findCourse, listExercises } from '../course/course';
import { UsageError } from '../model/errors';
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
