import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { type Files, REPOSITORY } from '../support/files';
import { courseWith, type ExerciseFiles, sharedGrader, submissionOf } from '../support/grade';

/** A course whose exercise has the packages and the lock of a folder in test/data/packages. */
export function lockedCourse(name: string, written: ExerciseFiles): string {
  const read = (file: string) => readFileSync(join(REPOSITORY, 'test/data/packages', name, file));
  return courseWith({
    ...written,
    exercise: String(read('exercise.yaml')),
    course: {
      ...written.course,
      'exercises/sample/packages.lock.json': read('packages.lock.json'),
    },
  });
}

export async function gradeIn(course: string, files: Files) {
  return sharedGrader().grade(await readExercise(course, 'sample'), submissionOf(files));
}

export function partsOf(result) {
  if (result.status === 'ungraded') throw new Error(`Ungraded: ${result.reason}`);
  return result.cases.flatMap(({ parts }) => parts);
}

/** The parts that did not pass, whole, so that a failing test shows why. */
export const failuresOf = (result) => partsOf(result).filter(({ status }) => status !== 'passed');
