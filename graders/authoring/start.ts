import { requireLanguage } from '../course/course';
import { CourseFiles } from '../course/course-files';
import { emptyFiles, readStarter } from '../course/solutions';
import type { BinaryFile, Exercise, LanguageSetup } from '../model/exercise';
import { isFile } from '../system/files';
import { createFiles } from './init/create-files';
import { withoutSavedOutputs } from './starter-notebooks';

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
  const { id } = exercise;
  requireLanguage(exercise, language);
  const starter = (readStarter(course, id, language)?.files ?? []).map((file) =>
    withoutSavedOutputs(file, exercise.languages[language] as LanguageSetup),
  );
  const blanks = emptyFiles(exercise, language).files;

  // Where two have the same path, the first wins.
  const files = new Map<string, Uint8Array>();
  for (const { path, bytes } of [...starter, ...blanks, ...statementOf(course, id)])
    if (!files.has(path)) files.set(path, bytes);
  const kept = createFiles(folder, files);
  return { copied: [...files.keys()].filter((path) => !kept.includes(path)), kept };
}

function statementOf(course: string, id: string): BinaryFile[] {
  const files = new CourseFiles(course);
  const path = `${id}.kata.md`;
  const source = files.path('exercises', id, path);
  const bytes = isFile(source) ? files.read(source) : undefined;
  files.throwProblems();
  return bytes ? [{ path, bytes }] : [];
}
