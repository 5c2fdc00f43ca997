import { extname } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { LANGUAGES } from '../../graders/languages';
import type { Exercise } from '../../graders/model/exercise';
import type { Result } from '../../graders/model/result';
import type { Submission } from '../../graders/model/submission';
import { dedent, type Files, folderWith, REPOSITORY } from './files';

export interface ExerciseFiles {
  /** `cases.yaml`. */
  cases: string;
  /** `exercise.yaml`. */
  exercise?: string;
  /** Beside `cases.yaml`. */
  fixtures?: Files;
  /** Anywhere else in the course. The exercise's id is `sample`. */
  course?: Files;
}

let shared: Grader | undefined;

/** One for the whole run, so that compilers stay warm. */
export function sharedGrader(): Grader {
  return (shared ??= new Grader());
}

export async function closeSharedGrader() {
  await shared?.close();
  shared = undefined;
}

export function submissionOf(files: Files): Submission {
  const entries = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: typeof content === 'string' ? Buffer.from(dedent(content)) : content,
  }));
  return { student: { id: 'sample', name: 'Sample Student' }, files: entries, notes: [] };
}

export function courseWith({
  cases,
  exercise = '',
  fixtures = {},
  course = {},
}: ExerciseFiles): string {
  const files = {
    'exercises/sample/exercise.yaml': exercise,
    'fixtures/sample/cases.yaml': cases,
    ...Object.fromEntries(
      Object.entries(fixtures).map(([path, content]) => [`fixtures/sample/${path}`, content]),
    ),
    ...course,
  };
  return folderWith(
    Object.fromEntries(
      Object.entries(files).map(([path, content]) => [
        path,
        typeof content === 'string' ? dedent(content) : content,
      ]),
    ),
  );
}

/** Grades files against an exercise written in place. By default, the exercise asks for just those files. */
export async function grade(files: Files, written: ExerciseFiles): Promise<Result> {
  const languages = LANGUAGES.map(
    ({ id, extensions }) =>
      [
        id,
        { files: Object.keys(files).filter((path) => extensions.includes(extname(path))) },
      ] as const,
  );
  const exercise = JSON.stringify({
    languages: Object.fromEntries(languages.filter(([, setup]) => setup.files.length > 0)),
  });
  return sharedGrader().grade(
    await readExercise(courseWith({ exercise, ...written }), 'sample'),
    submissionOf(files),
  );
}

const assignments = new Map<string, Promise<Exercise>>();

/** One of the bundled assignments. */
export function assignment(id: string): Promise<Exercise> {
  if (!assignments.has(id)) assignments.set(id, readExercise(REPOSITORY, id));
  return assignments.get(id)!;
}

export async function gradeAssignment(id: string, files: Files): Promise<Result> {
  return sharedGrader().grade(await assignment(id), submissionOf(files));
}

/** Each part's status, in order, across all cases. */
export function statuses(result: Result): string[] {
  if (result.status === 'ungraded') throw new Error(`Ungraded: ${result.reason}`);
  return result.cases.flatMap(({ parts }) => parts.map(({ status }) => status));
}
