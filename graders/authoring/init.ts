import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLED_COURSE, listExercises } from '../course/course';
import { UsageError } from '../model/errors';
import { explainFileError } from '../system/files';

const FOLDERS = ['exercises', 'solutions', 'fixtures'];

/** Makes a course's folders, and copies the bundled assignments into them if asked. It never overwrites. */
export function initCourse(course: string, withExamples: boolean): string[] {
  const ids = withExamples ? listExercises(BUNDLED_COURSE) : [];
  const copies = ids.flatMap((id) => FOLDERS.map((folder) => join(folder, id)));
  const taken = copies.find((copy) => existsSync(join(course, copy)));
  if (taken)
    throw new UsageError(
      `${join(course, taken)} already exists. Choose another folder, or move that one away.`,
    );

  try {
    for (const folder of FOLDERS) mkdirSync(join(course, folder), { recursive: true });
    for (const copy of copies)
      cpSync(join(BUNDLED_COURSE, copy), join(course, copy), { recursive: true });
  } catch (error) {
    throw new UsageError(
      `${course} cannot be written: ${explainFileError(error)}. Choose another folder.`,
    );
  }
  return ids;
}
