// What the extension shows of some work before any of it runs. It is not public API.

import { STEPLESS } from '../engine/trace-choice';
import { assemble } from '../intake/assemble';
import { readSubmission } from '../intake/folder';
import { languagesOf } from '../languages';
import { SUFFIX } from '../notebook/files';
import { hashOf } from '../system/hash';
import { type Exercise, fullExerciseOf } from './exercises';

export interface LanguageHeading {
  id: string;
  name: string;
  extensions: readonly string[];
}

export interface Survey {
  /** The id of the language that would be graded. Absent where the files leave that open. */
  language?: string;
  /** A hash of the exercise, and of all that grading reads of the work. */
  version: string;
  /** The paths in the work of the files that grading reads. */
  files: string[];
}

export function languageHeadings(exercise: Exercise): LanguageHeading[] {
  return languagesOf(fullExerciseOf(exercise)).map(({ id, name, extensions }) => ({
    id,
    name,
    extensions,
  }));
}

/** The names of the cases that can be recorded and shown. */
export function traceableCases(exercise: Exercise, reveal: boolean): string[] {
  const { cases } = fullExerciseOf(exercise);
  return cases
    .filter(({ kind, hidden }) => !(kind in STEPLESS) && (reveal || !hidden))
    .map(({ name }) => name);
}

export async function surveyWork(
  exercise: Exercise,
  work: string,
  language?: string,
): Promise<Survey> {
  const full = fullExerciseOf(exercise);
  const submission = await readSubmission(work, full);
  const code = await assemble(full, { ...submission, language });
  if ('problem' in code) return { version: hashOf(code.problem), files: [] };
  // The statement lies among the work, and writing in it changes no grade.
  const data = code.data.filter(({ path }) => !SUFFIX.test(path));
  const dataFiles = [...submission.files, ...(submission.attachments ?? [])].filter((file) =>
    data.some(({ bytes }) => bytes === file.bytes),
  );
  return {
    language: code.language.id,
    version: hashOf([full, code.language.id, code.sources, data]),
    files: [
      ...code.sources.flatMap(({ origin, shownAs }) => (origin === 'student' ? shownAs : [])),
      ...dataFiles.map(({ path }) => path),
    ],
  };
}
