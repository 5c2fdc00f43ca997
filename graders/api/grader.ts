import { resolve } from 'node:path';
import { usableReferences } from '../authoring/references';
import { requireLanguage } from '../course/course';
import { Grader as Engine } from '../engine/grader';
import { readSubmission } from '../intake/folder';
import { UsageError } from '../model/errors';
import type { Exercise as FullExercise } from '../model/exercise';
import type { Kernel } from '../model/notebook';
import type { Result } from '../model/result';
import type { Student } from '../model/submission';
import { openKernel } from '../notebook/kernel';
import { type Exercise, fullExerciseOf } from './exercises';

/** For `openGrader`. */
export interface GraderOptions {
  /** How many submissions are graded at once. All cores by default. */
  jobs?: number;
  /** False runs students' code with limits alone, as `--no-sandbox` does. */
  sandbox?: boolean;
  /** Folders that students' code must not see, wherever they lie. The course is always one. */
  hide?: string[];
}

/** How to read a submission. */
export interface WorkOptions {
  /** The language to take, where the files leave it open. */
  language?: string;
}

/** For `Grader.grade`. */
export interface GradeOptions extends WorkOptions {
  /** Whose work it is. By default the id and the name are both the last part of its path. */
  student?: Student;
}

/** For `Grader.openKernel`. */
export interface KernelOptions extends WorkOptions {
  /** Check cells show what hidden cases ran and expected. */
  reveal?: boolean;
}

/** Runs work on one course's exercises. Each `work` is the path of a folder, an archive or a file. */
export interface Grader {
  /** The whole result, hidden cases included. A fault of ours or the machine's makes it `ungraded`. */
  grade(exercise: Exercise, work: string, options?: GradeOptions): Promise<Result>;
  /** A session for a notebook's cells. Close it before the grader. */
  openKernel(exercise: Exercise, work: string, options?: KernelOptions): Kernel;
  /** The folder of a reference solution: by default the first whose language is installed. */
  findReference(exercise: Exercise, options?: WorkOptions): Promise<string>;
  /** Stops the compilers and worker threads, which stay warm until then. */
  close(): Promise<void>;
}

/** One grader serves any number of submissions, also at once. Nothing starts until it is used. */
export function openGrader(course: string, options: GraderOptions = {}): Grader {
  const { jobs, sandbox, hide = [] } = options;
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs >= 1))
    throw new UsageError('jobs should be a whole number, 1 or more.');
  const root = resolve(course);
  const engine = new Engine({ jobs, isolate: sandbox, hide: [root, ...hide] });
  let isClosed = false;

  const validate = (exercise: Exercise, language: string | undefined): FullExercise => {
    const full = fullExerciseOf(exercise);
    if (isClosed) throw new UsageError('This grader is closed. Open another.');
    // The sandbox hides this course alone.
    if (exercise.course !== root)
      throw new UsageError(`This grader is for ${root}. Open another for ${exercise.course}.`);
    if (language !== undefined) requireLanguage(full, language);
    return full;
  };

  return {
    async grade(exercise, work, { language, student } = {}) {
      const full = validate(exercise, language);
      const submission = await readSubmission(work, full);
      return engine.grade(full, { ...submission, language, ...(student && { student }) });
    },
    openKernel: (exercise, work, { language, reveal } = {}) =>
      openKernel(engine, validate(exercise, language), work, { language, reveal }),
    async findReference(exercise, { language } = {}) {
      const exercises = [validate(exercise, language)];
      return (await usableReferences(engine, root, exercises, { language })).references[0].folder;
    },
    close() {
      isClosed = true;
      return engine.close();
    },
  };
}
