import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { requireLanguage } from '../course/course';
import { CourseFiles } from '../course/course-files';
import { readStarter } from '../course/solutions';
import { UsageError } from '../model/errors';
import type { BinaryFile, Exercise } from '../model/exercise';
import { explainFileError, isFile } from '../system/files';

/** What starting an exercise did. */
export interface Started {
  /** Relative to the folder. */
  copied: string[];
  /** Files that were already there, and were left as they are. */
  kept: string[];
}

/** Copies the starter and the statement into a folder, with an empty file for any that the starter lacks. It never overwrites. */
export function startExercise(
  course: string,
  exercise: Exercise,
  language: string,
  folder: string,
): Started {
  const { id, languages } = exercise;
  requireLanguage(exercise, language);
  const starter = readStarter(course, id, language)?.files ?? [];
  const blanks = (languages[language]?.files ?? [])
    .filter((path) => !starter.some((file) => file.path === path))
    .map((path) => ({ path, bytes: new Uint8Array() }));

  const started: Started = { copied: [], kept: [] };
  for (const file of [...starter, ...blanks, ...statementOf(course, id)]) {
    started[create(folder, file) ? 'copied' : 'kept'].push(file.path);
  }
  return started;
}

function statementOf(course: string, id: string): BinaryFile[] {
  const files = new CourseFiles(course);
  const path = `${id}.kata.md`;
  const source = files.path('exercises', id, path);
  const bytes = isFile(source) ? files.read(source) : undefined;
  files.throwProblems();
  return bytes ? [{ path, bytes }] : [];
}

/** Creates a file, or returns false if it exists. The `wx` flag makes that check atomic. */
function create(folder: string, { path, bytes }: BinaryFile): boolean {
  const target = join(folder, path);
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    const reason =
      code === 'EEXIST' ? 'a part of its path is not a folder' : explainFileError(error);
    throw new UsageError(`${target} cannot be written: ${reason}. Choose another folder.`);
  }
}
