import { expect } from 'chai';
import { packForStudents, type Pack } from '../../graders/authoring/pack';
import { writeTree } from '../../graders/authoring/pack/files';
import { readExercise } from '../../graders/course/exercise';
import { CourseError } from '../../graders/model/errors';
import { type Files, folderWith } from '../support/files';
import { courseWith, type ExerciseFiles, sharedGrader, submissionOf } from '../support/grade';

export const CALC = 'export function add(a: number, b: number) { return a + b; } // CANARY';

/** An exercise in TypeScript, with a reference. */
export function calcCourse(written: ExerciseFiles): string {
  return courseWith({
    exercise: 'languages: { typescript: { files: [Calc.ts] } }',
    ...written,
    course: { 'solutions/sample/typescript/Calc.ts': CALC, ...written.course },
  });
}

export async function studentPackOf(course: string): Promise<Pack> {
  return packForStudents(sharedGrader(), course, await readExercise(course, 'sample'));
}

export async function refusalOf(course: string): Promise<string> {
  const outcome = await studentPackOf(course).catch((error: unknown) => error);
  expect(outcome).to.be.instanceOf(CourseError);
  return (outcome as CourseError).message;
}

export function textsOf({ files }: Pack): Record<string, string> {
  return Object.fromEntries(files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()]));
}

/** The lines and file names of a pack that have the word, in any case. */
export function canariesIn(pack: Pack): string[] {
  return Object.entries(textsOf(pack))
    .flatMap(([path, text]) => [path, ...text.split('\n')])
    .filter((line) => /canary/i.test(line));
}

export async function gradeInPack({ files }: Pack, work: Files) {
  const folder = folderWith();
  writeTree(folder, files);
  return sharedGrader().grade(await readExercise(folder, 'sample'), submissionOf(work));
}
