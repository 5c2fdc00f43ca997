// The API shows only an outline of an exercise, so that the engine's own type is free to change.

import { resolve } from 'node:path';
import { type Started, startExercise as copyStarter } from '../authoring/start';
import { readExercise as readWhole } from '../course/exercise';
import { readHeadings } from '../course/headings';
import { UsageError } from '../model/errors';
import { type Exercise as FullExercise, requiredFiles } from '../model/exercise';
import { maximumOf } from '../model/scoring';

/** An exercise's id, title and languages, for choosing one from a list. */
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

const fullExercises = new WeakMap<Exercise, FullExercise>();

/** A course's exercises. It reads no cases, and lists a broken exercise too. */
export function listExercises(course: string): ExerciseHeading[] {
  return readHeadings(course);
}

/**
 * Reads all of an exercise now, so later edits do not affect it. Rejects with a `CourseError` if it
 * is broken.
 */
export async function readExercise(course: string, id: string): Promise<Exercise> {
  const full = await readWhole(course, id);
  const setups = Object.entries(full.languages);
  const exercise: Exercise = {
    course: resolve(course),
    id,
    title: full.title,
    languages: setups.map(([language]) => language),
    files: Object.fromEntries(setups.map(([language, setup]) => [language, requiredFiles(setup)])),
    max: maximumOf(full),
    cases: full.cases.map(({ name, points, hidden }) => ({ name, points, hidden })),
  };
  fullExercises.set(exercise, full);
  return exercise;
}

/** Copies the starter and the statement into a folder. It never overwrites. */
export async function startExercise(
  exercise: Exercise,
  language: string,
  folder: string,
): Promise<Started> {
  return copyStarter(exercise.course, fullExerciseOf(exercise), language, folder);
}

export function fullExerciseOf(exercise: Exercise): FullExercise {
  const full = fullExercises.get(exercise);
  if (full) return full;
  throw new UsageError('This is not an exercise. Pass the very object that readExercise gave.');
}
