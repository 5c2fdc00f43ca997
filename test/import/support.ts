import { expect } from 'chai';
import { join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { katabook } from '../support/cli';
import { type Files, folderWith } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';

export const emptyCourse = () => folderWith({ 'exercises/.keep': '' });

/** Imports `path`, among these files, into a new course. */
export async function imported(files: Files, path = '.', ...options: string[]) {
  const cwd = emptyCourse();
  const run = await katabook(['import', join(folderWith(files), path), ...options, '--json'], {
    cwd,
  });
  expect(run.status, run.stderr).to.equal(0);
  const { exercise: id, differences } = run.json();
  const exercise = await readExercise(cwd, id);
  return {
    cwd,
    exercise,
    differences: differences.join('\n') as string,
    grade: (work: Files) => sharedGrader().grade(exercise, submissionOf(work)),
  };
}

/** What an import that must fail says. */
export async function refusal(files: Files, path = '.', ...options: string[]): Promise<string> {
  const run = await katabook(['import', join(folderWith(files), path), ...options], {
    cwd: emptyCourse(),
  });
  expect(run.status, run.stdout).to.equal(2);
  return run.stderr;
}
