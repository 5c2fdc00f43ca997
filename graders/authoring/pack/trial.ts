// A pack is unpacked and graded before it is written.

import { runsOwnTests } from '../../cases';
import { readExercise } from '../../course/exercise';
import { readReference } from '../../course/solutions';
import type { Grader } from '../../engine/grader';
import { toResult } from '../../engine/results';
import { languageOf } from '../../languages';
import { describePlace } from '../../model/cells';
import { CourseError, GraderFault } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { costlyCases, hasFullMarks } from '../../model/full-marks';
import type { CaseResult, PartResult, Result } from '../../model/result';
import { maximumOf } from '../../model/scoring';
import type { Submission } from '../../model/submission';
import { whyNotInstalled } from '../references';
import { inScratchFolder, type PackFile, writeTree } from './files';

/** What a reference must earn in a pack. */
export interface ExpectedResult {
  reference: Submission;
  result: Result;
}

/** Grades each reference in the course itself. With `visibleOnly`, the rest counts as withheld. */
export async function expectedResultsOf(
  grader: Grader,
  course: string,
  exercise: Exercise,
  visibleOnly: boolean,
): Promise<{ expectations: ExpectedResult[]; notes: string[] }> {
  const { id, cases } = exercise;
  const isRun = cases.map(
    (testCase) => !visibleOnly || !(testCase.hidden || runsOwnTests(testCase)),
  );
  const only = cases.filter((_, index) => isRun[index]).map(({ name }) => name);
  const asPacked = (parts: PartResult[], index: number): PartResult[] => {
    if (!isRun[index]) return [{ name: cases[index]?.name ?? '', status: 'withheld' }];
    return parts.map((part) =>
      visibleOnly && part.hidden ? { ...part, status: 'withheld' } : part,
    );
  };

  const expectations: ExpectedResult[] = [];
  const notes: string[] = [];
  for (const language of Object.keys(exercise.languages)) {
    const reference = readReference(course, id, language);
    const missing = await whyNotInstalled(grader.toolchain(languageOf(exercise, language)));
    if (!reference || missing) {
      const why = reference ? missing : `There is no reference in solutions/${id}/${language}/.`;
      notes.push(`The pack was not tried in ${language}. ${why}`);
      continue;
    }
    const unscored = await grader.run(exercise, reference, { only });
    const { outcome } = unscored;
    if ('parts' in outcome) unscored.outcome = { ...outcome, parts: outcome.parts.map(asPacked) };
    const result = toResult(exercise, unscored);
    requireFullMarks(result, language);
    expectations.push({ reference, result });
  }
  return { expectations, notes };
}

function requireFullMarks(result: Result, language: string): void {
  const { exercise, status, reason } = result;
  if (status === 'ungraded')
    throw new GraderFault(
      `The ${language} reference could not be graded, so nothing was packed. ${reason}`,
    );
  if (hasFullMarks(result)) return;
  const lost = costlyCases(result).map(({ name }) => `"${name}"`);
  const message = `The reference loses points in ${lost.join(', ') || 'compiling'}, so nothing was packed. See why with "katabook verify ${exercise}".`;
  throw new CourseError([{ file: `solutions/${exercise}/${language}`, message }]);
}

/** Grades the references with the packed files, and describes the first failure, if any. */
export function tryPack(
  grader: Grader,
  files: PackFile[],
  exercise: Exercise,
  expectations: ExpectedResult[],
): Promise<string | undefined> {
  return inScratchFolder(async (folder) => {
    writeTree(folder, files);
    try {
      const packed = await readExercise(folder, exercise.id);
      if (maximumOf(packed) !== maximumOf(exercise))
        return `Its maximum is ${maximumOf(packed)}, not ${maximumOf(exercise)}.`;
      await grader.plan(packed);
      for (const { reference, result } of expectations) {
        const difference = differenceOf(result, await grader.grade(packed, reference));
        if (difference) return `With the ${reference.language} reference: ${difference}`;
      }
      return undefined;
    } catch (error) {
      if (error instanceof CourseError) return error.message;
      throw error;
    }
  });
}

function differenceOf(expected: Result, actual: Result): string | undefined {
  if (actual.status === 'ungraded') return actual.reason ?? '';
  const outline = ({ name, score, max, parts }: CaseResult): string =>
    JSON.stringify([name, score, max, parts.map(({ status }) => status)]);
  for (const [index, wanted] of expected.cases.entries()) {
    const found = actual.cases[index];
    if (found && outline(found) === outline(wanted)) continue;
    const failure = found?.parts.find(({ status }) => !['passed', 'withheld'].includes(status));
    const [error] = actual.compileErrors;
    return [
      failure ? `"${wanted.name}" fails.` : `"${wanted.name}" has other parts or points.`,
      failure?.message,
      error && `${describePlace(error)}: ${error.message}`,
    ]
      .filter(Boolean)
      .join(' ');
  }
  return undefined;
}
