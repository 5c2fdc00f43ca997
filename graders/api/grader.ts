import { resolve } from 'node:path';
import { requireSandbox } from '../authoring/own-work';
import { usableReferences } from '../authoring/references';
import { requireLanguage } from '../course/course';
import { handIn } from '../authoring/hand-in';
import { Grader as Engine, type Hooks } from '../engine/grader';
import { toCaseResult } from '../engine/results';
import { tracePart } from '../engine/trace';
import { readSubmission } from '../intake/folder';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise as FullExercise } from '../model/exercise';
import type { HandIn } from '../model/hand-in';
import type { Kernel } from '../model/notebook';
import type { CaseResult, Result } from '../model/result';
import type { Student } from '../model/submission';
import type { Trace } from '../model/trace';
import { openKernel } from '../notebook/kernel';
import { type Exercise, fullExerciseOf } from './exercises';

/** For `openGrader`. */
export interface GraderOptions {
  /** How many submissions are graded at once. All cores by default. */
  jobs?: number;
  /** False runs code with limits alone. Otherwise, where there is no sandbox, only the user's own work is run. */
  sandbox?: boolean;
  /** Folders that students' code must not see, wherever they lie. The course is always one. */
  hide?: string[];
}

/** How to read a submission. */
export interface WorkOptions {
  /** The language to take, where the files leave it open. */
  language?: string;
}

/** How to follow a check, and stop it. */
export interface ProgressOptions {
  /** Is given each case as it ends, as a student may see it. */
  onCase?(result: CaseResult): void;
  /** Cancels the check, which is no error: the result comes at once, and is `ungraded`. */
  signal?: AbortSignal;
}

/** For `Grader.handIn`. */
export interface HandInOptions extends WorkOptions, ProgressOptions {
  /** The zip to write. It may replace an earlier hand-in, and no other file. */
  out: string;
}

/** For `Grader.grade`. */
export interface GradeOptions extends WorkOptions, ProgressOptions {
  /** Whose work it is. By default the id and the name are both the last part of its path. */
  student?: Student;
  /** After a wrong answer, runs the visible parts again to find each case's `suspects`, as `check` does. */
  suggest?: boolean;
}

/** For `Grader.trace`. */
export interface TraceOptions extends WorkOptions {
  /** By default, the first visible case that fails. */
  case?: string;
  /** Its number in the case, from 1, or its name. By default the first that fails, or else the first. */
  part?: number | string;
  /** Lets a hidden part be recorded. */
  reveal?: boolean;
  /** Cancels the recording, which then rejects with the signal's reason. */
  signal?: AbortSignal;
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
  /** Checks the work, and zips the files that grading reads. Rejects with a `UsageError` if it is unclear which they are. */
  handIn(exercise: Exercise, work: string, options: HandInOptions): Promise<HandIn>;
  /** Runs one part again, and records its steps. Rejects with a `UsageError` if it is hidden or runs no code. */
  trace(exercise: Exercise, work: string, options?: TraceOptions): Promise<Trace>;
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

  // Work that is to be run is read only through this.
  const read: typeof readSubmission = async (path, exercise) => {
    const submission = await readSubmission(path, exercise);
    return requireSandbox(engine, { course: root, path }).then(
      () => submission,
      (error: unknown) => {
        if (error instanceof GraderFault) return { ...submission, problem: error.message };
        throw error;
      },
    );
  };

  return {
    async grade(exercise, work, { language, student, suggest, ...progress } = {}) {
      const full = validate(exercise, language);
      const submission = await read(work, full);
      const named = { ...submission, language, ...(student && { student }) };
      return engine.grade(full, named, { suggest, ...hooksOf(full, progress) });
    },
    async handIn(exercise, work, { language, out, ...progress }) {
      const full = validate(exercise, language);
      const submission = { ...(await read(work, full)), language };
      return handIn(engine, full, submission, { work, out }, hooksOf(full, progress));
    },
    async trace(exercise, work, { language, ...request } = {}) {
      const full = validate(exercise, language);
      return tracePart(engine, full, { ...(await read(work, full)), language }, request);
    },
    openKernel: (exercise, work, { language, reveal } = {}) =>
      openKernel(engine, validate(exercise, language), work, { language, reveal, read }),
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

function hooksOf(exercise: FullExercise, { onCase, signal }: ProgressOptions): Hooks {
  return {
    signal,
    onCaseEnd: onCase && ((testCase, parts) => onCase(toCaseResult(exercise, testCase, parts))),
  };
}
