// Groups failed parts by cause, so that a report shows each cause once.

import { describePlace } from '../model/cells';
import { failedParts, fellShort } from '../model/full-marks';
import type { CaseResult, CompileError, Frame, PartResult, Result } from '../model/result';
import { counted } from './wording';

const EXAMPLES = 3;
const FEW_STEPS = 12;

export interface FailedCase {
  testCase: CaseResult;
  /** Empty for a hidden case. */
  parts: PartResult[];
}

export interface FailureGroup {
  /** The parts that this cause failed, case by case. */
  losses: FailedCase[];
  /** The parts to show in full, all from the first of `losses`. */
  examples: PartResult[];
  /** Each hint is given once in a report. */
  hints: string[];
  /** For wrong answers, unless an earlier group's begin with the same method. */
  suspects?: Frame[];
}

export interface FailureGroups {
  compiling: (FailureGroup & { error: CompileError })[];
  running: FailureGroup[];
  /** Hidden failures, of which only the status is known, one for each case. */
  concealed: FailureGroup[];
}

export function groupFailures(
  { cases, compileErrors }: Result,
  mostParts = EXAMPLES,
): FailureGroups {
  const compiling = compileErrors.map((error) => ({ ...noFailure(), error }));
  const running = new Map<string, FailureGroup>();
  const concealed: FailureGroup[] = [];

  for (const testCase of cases) {
    const failed = failedParts(testCase);
    for (const part of failed.filter((each) => !isConcealed(each))) {
      const cause = causeOf(testCase, part);
      let failure = compiling.find(({ error }) => stemsFrom(part, error)) ?? running.get(cause);
      if (!failure) running.set(cause, (failure = noFailure()));
      if (failure.losses.at(-1)?.testCase !== testCase)
        failure.losses.push({ testCase, parts: [] });
      failure.losses.at(-1)!.parts.push(part);
    }
    const parts = failed.filter(isConcealed);
    const isHiddenLoss = testCase.hidden && testCase.parts.length === 0 && fellShort(testCase);
    if (isHiddenLoss && testCase.status === 'not-compiled' && compiling.length === 1) {
      compiling[0]!.losses.push({ testCase, parts });
    } else if (isHiddenLoss || parts.length > 0) {
      concealed.push({ ...noFailure(), losses: [{ testCase, parts }] });
    }
  }

  const causes = [...running.values()];
  for (const cause of causes) cause.examples = examplesOf(cause.losses[0]!.parts, mostParts);
  // A hint is about its case's logic, so it goes with a wrong answer before a fault.
  const wrongAnswers = causes.filter(({ examples }) => examples[0]!.status === 'failed');
  // A name that is missing in several cases is no logic error, so it gets no hint.
  const faults = causes.filter(
    ({ examples, losses }) => examples[0]!.status !== 'not-found' || losses.length === 1,
  );
  const neverRan = ['not-compiled', ...(compileErrors.length > 0 ? ['blocked'] : [])];
  const hasRun = ({ losses: [loss] }: FailureGroup): boolean =>
    !neverRan.includes((loss!.parts[0] ?? loss!.testCase).status);
  giveHints([...wrongAnswers, ...faults, ...concealed].filter(hasRun));
  giveSuspects(wrongAnswers);
  return { compiling, running: causes, concealed };
}

/** Such as "Black rook (3 of 22 parts)". */
export function describeLoss({ testCase, parts }: FailedCase): string {
  const total = testCase.parts.length;
  if (total <= 1) return testCase.name;
  if (total === 2 && parts.length === 2) return `${testCase.name} (both parts)`;
  const share = parts.length === total ? 'all' : `${parts.length} of`;
  return `${testCase.name} (${share} ${counted(total, 'part')})`;
}

const noFailure = (): FailureGroup => ({ losses: [], examples: [], hints: [] });

function isConcealed({ hidden, message, call, expected, actual }: PartResult): boolean {
  return !!hidden && (message ?? call ?? expected ?? actual) === undefined;
}

function stemsFrom({ status, trace, message }: PartResult, error: CompileError): boolean {
  if (status !== 'not-compiled') return false;
  const [place] = trace ?? [];
  if (place) return describePlace(place) === describePlace(error);
  return !!message?.includes(error.file) && message.includes(error.message);
}

function causeOf(testCase: CaseResult, { status, message = '', call, trace }: PartResult): string {
  const [place] = trace ?? [];
  // With no place, the method that was called is the best evidence of a common cause.
  const origin = call?.split('(')[0] ?? testCase.name;
  const key = (...facts: unknown[]): string => JSON.stringify([status, ...facts]);
  switch (status) {
    case 'failed':
      return key(testCase.name);
    case 'error':
      // After the exception's type comes its message, which tends to quote the input.
      return place ? key(describePlace(place), message.split(':')[0]) : key(message);
    case 'exited':
      return key(message, place ? describePlace(place) : origin);
    case 'not-compiled':
    case 'not-found':
    case 'blocked':
      return key(message);
    default:
      // A limit can stop a loop at any of its lines, so group by function.
      return key(message, place ? [place.file, place.name ?? describePlace(place)] : origin);
  }
}

/** Picks several examples of wrong answers, but one of a fault, which is the same each time. */
function examplesOf(parts: PartResult[], most: number): PartResult[] {
  const scoredFirst = parts.toSorted(
    (a, b) => Number(a.scored === false) - Number(b.scored === false),
  );
  const examples = scoredFirst.slice(0, parts[0]!.status === 'failed' ? most : 1);
  // Steps are never cut, so one long list is enough, unless the others share it.
  const isBrief = ({ steps = [] }: PartResult): boolean =>
    steps.length <= FEW_STEPS || steps.join() === examples[0]!.steps?.join();
  return examples.filter((part, index) => index === 0 || most > EXAMPLES || isBrief(part));
}

function giveSuspects(failures: FailureGroup[]): void {
  const given = new Set<string>();
  for (const failure of failures) {
    const { suspects = [] } = failure.losses[0]!.testCase;
    const key = suspects[0] ? describePlace(suspects[0]) : '';
    if (key !== '' && !given.has(key)) failure.suspects = suspects;
    given.add(key);
  }
}

function giveHints(failures: FailureGroup[]): void {
  const given = new Set<string>();
  for (const { losses, hints } of failures) {
    for (const { testCase } of losses) {
      if (!testCase.hint || given.has(testCase.hint) || hints.length === EXAMPLES) continue;
      given.add(testCase.hint);
      hints.push(losses.length > 1 ? `(${testCase.name}) ${testCase.hint}` : testCase.hint);
    }
  }
}
