import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUNDLED_COURSE, listExercises } from '../../course/course';
import { UsageError } from '../../model/errors';
import { filesUnder, unwritable } from '../../system/files';
import { createFiles } from './create-files';
import { addEditorFiles } from './editors';

/** An exercise has a folder in each. */
export const COURSE_FOLDERS = ['exercises', 'solutions', 'fixtures'];

/** A class to grade and the tutorial's files, at the paths that the manual gives. */
const SAMPLES = 'examples';

export interface NewCourse {
  /** False if the folder was a course before. */
  isNew: boolean;
  /** The exercises that were copied in. */
  exercises: string[];
  /** Editors' settings that were already there, and were left as they are. */
  kept: string[];
}

/**
 * Makes a course, or adds what one lacks, with the bundled assignments if asked.
 * It overwrites only the schemas and types that it made, which an upgrade may have outdated.
 */
export function initCourse(course: string, withExamples: boolean): NewCourse {
  const isNew = !existsSync(join(course, 'exercises'));
  const exercises = withExamples ? listExercises(BUNDLED_COURSE) : [];
  if (withExamples && exercises.length === 0)
    throw new UsageError(
      'This copy of Katabook came with a pack, and has no examples. Install the package to get them.',
    );
  const copies = exercises.flatMap((id) => COURSE_FOLDERS.map((folder) => join(folder, id)));
  const taken = copies.find((copy) => existsSync(join(course, copy)));
  if (taken)
    throw new UsageError(
      `${join(course, taken)} already exists. Choose another folder, or move that one away.`,
    );

  for (const folder of COURSE_FOLDERS) {
    try {
      mkdirSync(join(course, folder), { recursive: true });
    } catch (error) {
      throw unwritable(join(course, folder), error, 'Choose another folder.');
    }
  }
  const kept = addEditorFiles(course);
  const paths = [...copies, ...(withExamples ? [SAMPLES] : [])].flatMap((copy) =>
    filesUnder(join(BUNDLED_COURSE, copy)).map((path) => join(copy, path)),
  );
  createFiles(
    course,
    new Map(paths.map((path) => [path, readFileSync(join(BUNDLED_COURSE, path))])),
  );
  return { isNew, exercises, kept };
}
