import { requireLanguage } from '../course/course';
import { CourseFiles } from '../course/course-files';
import { emptyFiles, readStarter } from '../course/solutions';
import { chooseLanguage } from '../intake/choose-language';
import { readSubmission } from '../intake/folder';
import { UsageError } from '../model/errors';
import type { BinaryFile, Exercise, LanguageSetup } from '../model/exercise';
import { listed } from '../model/listed';
import { isFile, isFolder } from '../system/files';
import { createFiles } from './init/create-files';
import { rememberStarted } from './own-work';
import { withoutSavedOutputs } from './starter-notebooks';

/** What starting an exercise did. */
export interface Started {
  /** Relative to the folder. */
  copied: string[];
  /** Files that were already there, and were left as they are. */
  kept: string[];
}

/** Copies the starter and the statement into a folder, with an empty file for any that the starter lacks. It never overwrites. */
export async function startExercise(
  course: string,
  exercise: Exercise,
  language: string,
  folder: string,
): Promise<Started> {
  const { id } = exercise;
  requireLanguage(exercise, language);
  if (isFolder(folder)) await refuseSecondLanguage(exercise, language, folder);
  const starter = (readStarter(course, id, language)?.files ?? []).map((file) =>
    withoutSavedOutputs(file, exercise.languages[language] as LanguageSetup),
  );
  const blanks = emptyFiles(exercise, language).files;

  // Where two have the same path, the first wins.
  const files = new Map<string, Uint8Array>();
  for (const { path, bytes } of [...starter, ...blanks, ...statementOf(course, id)])
    if (!files.has(path)) files.set(path, bytes);
  const kept = createFiles(folder, files);
  rememberStarted(folder);
  return { copied: [...files.keys()].filter((path) => !kept.includes(path)), kept };
}

/** A check takes one language from a folder, and would go on taking the one that has work in it. */
async function refuseSecondLanguage(
  exercise: Exercise,
  language: string,
  folder: string,
): Promise<void> {
  const submission = await readSubmission(folder, exercise);
  const workIn = async (id: string): Promise<string[]> => {
    const found = await chooseLanguage(exercise, { ...submission, language: id }).catch(() => {});
    return found?.matches.flatMap(({ hasWork, best }) => (hasWork ? best[0]!.path : [])) ?? [];
  };
  if ((await workIn(language)).length > 0) return;
  for (const other of Object.keys(exercise.languages)) {
    const work = await workIn(other);
    if (work.length > 0) {
      throw new UsageError(
        `${folder} already holds work on ${exercise.id} in ${other}: ${listed(work)}. Start ${language} in another folder, such as ${exercise.id}-${language}.`,
      );
    }
  }
}

function statementOf(course: string, id: string): BinaryFile[] {
  const files = new CourseFiles(course);
  const path = `${id}.kata.md`;
  const source = files.path('exercises', id, path);
  const bytes = isFile(source) ? files.read(source) : undefined;
  files.throwProblems();
  return bytes ? [{ path, bytes }] : [];
}
