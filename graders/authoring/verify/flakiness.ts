import type { Grader } from '../../engine/grader';
import type { Case, Exercise } from '../../model/exercise';
import type { PartResult, Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { doubt, ungraded, type VerificationFinding } from '../../model/verification';

/** Past this share of the limit, a slower machine or a plainer solution would time out. */
const NEAR_THE_LIMIT = 0.5;
/** The time budget for one reference's repeats. `SECONDS_A_PART` is a part's overhead. */
const REPEAT_SECONDS = 1;
const SECONDS_A_PART = 0.03;
const MOST_REPEATS = 9;
/** Anything else, such as a timeout or a missing method, would only happen again. */
const WORTH_REPEATING = ['passed', 'failed', 'error', 'exited'];

/** A result, with the CPU seconds of each part by its case's name. */
export interface TimedResult {
  result: Result;
  seconds: Map<string, number[]>;
}

export async function gradeTimed(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
): Promise<TimedResult> {
  const seconds = new Map<string, number[]>();
  const result = await grader.grade(exercise, submission, {
    onPart(name, _, cpuSeconds = 0) {
      if (!seconds.has(name)) seconds.set(name, []);
      seconds.get(name)?.push(cpuSeconds);
    },
  });
  return { result, seconds };
}

/**
 * Runs a reference's cases again in a new process, to find those that are flaky or near their time
 * limit. Cheap cases are repeated often. One that `isDue` is repeated once whatever it costs.
 */
export async function flakyOrSlowCases(
  grader: Grader,
  exercise: Exercise,
  reference: Submission,
  first: TimedResult,
  isDue: (caseIndex: number) => boolean,
): Promise<VerificationFinding[]> {
  const repeated = exercise.cases.map((testCase, index) => ({
    testCase,
    // Seeds come from a case's name, so each copy also meets other random numbers.
    copies: Array.from({ length: repeatsOf(testCase, first, isDue(index)) }, (_, copy): Case => ({
      ...testCase,
      name: `${testCase.name} (repeat ${index + 1}.${copy + 1})`,
      requires: [],
    })),
  }));
  const cases = repeated.flatMap(({ copies }) => copies);
  if (cases.length === 0) return [];
  const again = await gradeTimed(grader, { ...exercise, cases }, reference);
  if (again.result.status === 'ungraded')
    return [ungraded(`is ungraded on a second run. ${again.result.reason}`)];

  return repeated.flatMap(({ testCase, copies }) => {
    const runs = [runOf(testCase, first), ...copies.map((copy) => runOf(copy, again))];
    return [...flakiness(testCase, runs), ...slowness(testCase, runs)];
  });
}

interface CaseRun {
  parts: PartResult[];
  seconds: number[];
}

function runOf({ name }: Case, { result, seconds }: TimedResult): CaseRun {
  const found = result.cases.find((each) => each.name === name);
  return { parts: found?.parts ?? [], seconds: seconds.get(name) ?? [] };
}

function repeatsOf(testCase: Case, first: TimedResult, isDue: boolean): number {
  const { parts, seconds } = runOf(testCase, first);
  const isRepeatable =
    parts.length > 0 && parts.every(({ status }) => WORTH_REPEATING.includes(status));
  if (!isRepeatable || testCase.void) return 0;
  const cost = seconds.reduce((sum, each) => sum + each, parts.length * SECONDS_A_PART);
  const affordable = Math.floor(REPEAT_SECONDS / first.result.cases.length / cost);
  const seemsSlow = seconds.some((each) => each > testCase.limits.seconds * NEAR_THE_LIMIT);
  return Math.min(Math.max(affordable, isDue || seemsSlow ? 1 : 0), MOST_REPEATS);
}

function flakiness({ name }: Case, runs: CaseRun[]): VerificationFinding[] {
  for (const [index, part] of (runs[0]?.parts ?? []).entries()) {
    const failures = runs
      .flatMap(({ parts }) => parts[index] ?? [])
      .filter(({ status }) => status !== 'passed');
    if (part.scored === false || failures.length === 0 || failures.length === runs.length) continue;
    const which = part.name === name ? '' : `, in ${part.name}`;
    const message =
      `fails "${name}" in ${failures.length} of ${runs.length} runs${which}, so the case is flaky. ` +
      'Make it independent of the clock, of chance and of the order of threads.';
    return [doubt(message)];
  }
  return [];
}

/** Judges by each part's fastest run, since warm-up and load only add CPU time. */
function slowness({ name, limits, relativeLimit }: Case, runs: CaseRun[]): VerificationFinding[] {
  if (relativeLimit) return [];
  const slowest = (runs[0]?.seconds ?? [])
    .map((_, index) => Math.min(...runs.map(({ seconds }) => seconds[index] ?? 0)))
    .reduce((most, each) => Math.max(most, each), 0);
  if (runs.length < 2 || slowest <= limits.seconds * NEAR_THE_LIMIT) return [];
  const message =
    `is near its time limit in "${name}": it takes ${slowest.toFixed(2)} s of CPU time, of ${limits.seconds} s. ` +
    `Give that case "limits: { seconds: ${Math.ceil(slowest * 4)} }", or a smaller input.`;
  return [doubt(message)];
}
