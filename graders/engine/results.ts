import { concealCase } from '../model/conceal';
import { type Case, type Exercise, namedVersions } from '../model/exercise';
import type { CaseResult, CompileError, Frame, PartResult, Result } from '../model/result';
import {
  type Adjustments,
  type RunResults,
  computeScores,
  scoresWithoutRunning,
} from '../model/scoring';
import type { Choice, Student, Submission } from '../model/submission';
import { hashOf } from '../system/hash';
import { VERSION } from '../system/version';

/** What grading has learned of a submission, however far it got. */
export interface UnscoredResult {
  student: Student;
  submissionHash: string | null;
  language: string | null;
  runtime: string | null;
  sandbox: string | null;
  notes: string[];
  compileErrors: CompileError[];
  missingFiles?: string[];
  editedFiles?: string[];
  missingPackages?: string[];
  /** The other files or languages that the submission could have meant, where that was in doubt. */
  choices?: Choice[];
  /** By the name of the case. */
  suspects?: Map<string, Frame[]>;
  outcome: RunResults | { status: 'ungraded' | 'missing'; reason: string };
}

const exerciseHashes = new WeakMap<Exercise, string>();

export function hashOfSubmission({ files }: Submission): string {
  return hashOf(files.toSorted((a, b) => (a.path < b.path ? -1 : 1)));
}

export function emptyResult(student: Student, outcome: UnscoredResult['outcome']): UnscoredResult {
  return {
    student,
    submissionHash: null,
    language: null,
    runtime: null,
    sandbox: null,
    notes: [],
    compileErrors: [],
    outcome,
  };
}

/** One case's line of the rubric, before the others have run. Unless `reveal`, it is concealed. */
export function toCaseResult(
  exercise: Exercise,
  testCase: Case,
  parts: PartResult[],
  reveal = false,
): CaseResult {
  const run = { parts: [parts], compileFailed: false };
  const [scored] = computeScores({ ...exercise, cases: [testCase] }, run).cases as [CaseResult];
  return reveal ? scored : concealCase(scored);
}

export function hashOfExercise(exercise: Exercise): string {
  if (!exerciseHashes.has(exercise))
    exerciseHashes.set(exercise, hashOf({ ...exercise, references: undefined }));
  return exerciseHashes.get(exercise) as string;
}

export function toResult(
  exercise: Exercise,
  unscored: UnscoredResult,
  adjustments?: Adjustments,
): Result {
  const { student, language, outcome, compileErrors, notes, sandbox, runtime } = unscored;
  const { missingFiles = [], editedFiles = [], missingPackages } = unscored;
  const packages = namedVersions(exercise.languages[language ?? '']?.packages);
  const scores =
    'status' in outcome
      ? scoresWithoutRunning(exercise, outcome, adjustments)
      : computeScores(exercise, outcome, adjustments);
  return {
    format: 1,
    exercise: exercise.id,
    student,
    language,
    ...scores,
    cases: scores.cases.map((testCase) => {
      const suspects = unscored.suspects?.get(testCase.name);
      return suspects ? { ...testCase, suspects } : testCase;
    }),
    compileErrors,
    ...(missingFiles.length > 0 && { missingFiles }),
    ...(editedFiles.length > 0 && { editedFiles }),
    ...(missingPackages && { missingPackages }),
    notes,
    sandbox,
    provenance: {
      katabook: VERSION,
      runtime,
      ...(packages && { packages }),
      exercise: hashOfExercise(exercise),
      submission: unscored.submissionHash,
    },
  };
}
