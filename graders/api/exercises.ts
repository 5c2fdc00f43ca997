// Other programs get an outline of an exercise. What grading needs stays behind, free to change.

import { resolve } from 'node:path';
import { type Started, startExercise as copyStarter } from '../authoring/start';
import { readExercise as readWhole } from '../course/exercise';
import { readHeadings } from '../course/headings';
import { UsageError } from '../model/errors';
import type { Exercise as WholeExercise } from '../model/exercise';
import { maximumOf } from '../model/scoring';

/** Enough to choose an exercise by. */
export interface ExerciseHeading {
  readonly id: string;
  readonly title: string;
  /** Their ids, such as `java`. */
  readonly languages: readonly string[];
}

/** An exercise as `readExercise` found it. Pass on this very object: a copy is refused. */
export interface Exercise extends ExerciseHeading {
  /** The absolute path of its course. */
  readonly course: string;
  /** What a student hands in, by language, in the order of `exercise.yaml`. */
  readonly files: Readonly<Record<string, readonly string[]>>;
  readonly max: number;
  readonly cases: readonly CaseHeading[];
}

/** What a student may know of a case before it has run. */
export interface CaseHeading {
  readonly name: string;
  readonly points: number;
  readonly hidden: boolean;
}

const wholes = new WeakMap<Exercise, WholeExercise>();

/** A course's exercises. It reads no cases, and lists a broken exercise too. */
export function listExercises(course: string): ExerciseHeading[] {
  return readHeadings(course);
}

/** Reads an exercise whole, so later edits do not reach it. A broken one rejects with a `CourseError`. */
export async function readExercise(course: string, id: string): Promise<Exercise> {
  const whole = await readWhole(course, id);
  const setups = Object.entries(whole.languages);
  const exercise: Exercise = {
    course: resolve(course),
    id,
    title: whole.title,
    languages: setups.map(([language]) => language),
    files: Object.fromEntries(setups.map(([language, { files }]) => [language, [...files]])),
    max: maximumOf(whole),
    cases: whole.cases.map(({ name, points, hidden }) => ({ name, points, hidden })),
  };
  wholes.set(exercise, whole);
  return exercise;
}

/** Copies the starter and the statement into a folder. It never overwrites. */
export async function startExercise(
  exercise: Exercise,
  language: string,
  folder: string,
): Promise<Started> {
  return copyStarter(exercise.course, wholeOf(exercise), language, folder);
}

export function wholeOf(exercise: Exercise): WholeExercise {
  const whole = wholes.get(exercise);
  if (whole) return whole;
  throw new UsageError('This is not an exercise. Pass the very object that readExercise gave.');
}
