// Records one part: see docs/tracing.md. The part first runs as in grading, which gives its verdict.

import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { assemble, type Code } from '../intake/assemble';
import { placeIn } from '../model/cells';
import { concealReason } from '../model/conceal';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Verdict } from '../model/result';
import type { Submission } from '../model/submission';
import type { Trace } from '../model/trace';
import { Recording, type RecordingPlan } from '../runtime/host/recording';
import type { Watch } from '../runtime/host/watch';
import type { Grader } from './grader';
import { apartFromHidden, placeLoop, runPart } from './second-run';
import type { SubmissionRunner } from './submission-runner';
import { type Candidate, candidatesFor, type PartChoice } from './trace-choice';

const KEPT = 6000;
/** Code that was stopped for its time has no last step, so it is followed for this many. */
const HORIZON = 2_000_000;
/** Or for this many, if it had not come to its endless loop by then. */
const FAR_HORIZON = 200_000_000;

export interface TraceRequest extends PartChoice {
  signal?: AbortSignal;
  /** So many steps are kept from the start, and as many from the end. */
  kept?: number;
}

/** A part as grading ran it. */
interface Graded extends Candidate {
  verdict: Verdict;
  cpuSeconds: number;
  trial: number;
  guardImports?: boolean;
}

/** Rejects with a UsageError where there is nothing to record, and a GraderFault where grading would fail. */
export async function tracePart(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  request: TraceRequest = {},
): Promise<Trace> {
  const code = await assemble(exercise, submission);
  if ('problem' in code) throw new UsageError(code.problem);
  return traceCode(grader, exercise, code, request);
}

/** The same, for work that is already assembled. */
export async function traceCode(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  request: TraceRequest,
): Promise<Trace> {
  const { signal, reveal = false, kept = KEPT } = request;
  const { language } = code;
  if (!language.can.includes('tracing'))
    throw new UsageError(`Steps cannot be recorded in ${language.name}.`);
  const candidates = candidatesFor(await grader.planFor(exercise, language.id), request);

  try {
    return await grader.withRunner(exercise, code, { signal }, async (runner) => {
      const graded = await firstToFail(runner, reveal ? candidates.map(withSecrets) : candidates);
      const { planned, part } = graded;
      const shown = reveal ? graded : await apartFromHidden(runner.context, planned, part);
      if (!shown) throw inseparable(part);
      const steps = await record(runner, code, { ...graded, ...shown }, kept);
      const { verdict } = graded;
      return { case: planned.testCase.name, part: part.name, ...steps, verdict };
    });
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof GraderFault) || reveal) throw error;
    throw new GraderFault(concealReason(error.message));
  }
}

/** A part that counts as hidden runs with all of its case's set-up, as in grading. */
function withSecrets({ planned, part }: Candidate): Candidate {
  const kind = kindByKey(planned.testCase.kind);
  if ('plan' in kind || !kind.hasSecrets?.(planned.testCase.spec)) return { planned, part };
  const hidden: PlannedPart = { ...part, hidden: true };
  const parts = planned.parts.map((one) => (one === part ? hidden : one));
  return { planned: { ...planned, parts }, part: hidden };
}

function inseparable({ name }: PlannedPart): UsageError {
  return new UsageError(`${name} cannot be recorded, since it cannot run apart from hidden parts.`);
}

/** Or else the first. */
async function firstToFail(runner: SubmissionRunner, candidates: Candidate[]): Promise<Graded> {
  let attempts: { recording: Recording; guardImports?: boolean }[] = [];
  const plain = runner.watched({
    record({ guardImports }) {
      const recording = new Recording();
      attempts.push({ recording, guardImports });
      return recording;
    },
  });
  let first: Graded | undefined;
  try {
    for (const candidate of candidates) {
      attempts = [];
      const { planned, part } = candidate;
      const { verdict, cpuSeconds = 0 } = await runPart(plain, planned, part);
      const hasPassed = verdict.status === 'passed';
      // A second attempt, with guarded imports, counts only if it passes.
      const attempt = attempts.findLast(({ guardImports }) => hasPassed || !guardImports);
      const trial = attempt?.recording.trial ?? 0;
      const graded = { ...candidate, verdict, cpuSeconds, trial };
      first ??= { ...graded, guardImports: attempt?.guardImports };
      const counts = part.scored !== false && !planned.testCase.void;
      if (hasPassed || (!counts && candidates.length > 1)) continue;
      const trace = await placeLoop(runner, planned, part, verdict);
      return { ...graded, verdict: { ...verdict, ...(trace && { trace }) } };
    }
    return first as Graded;
  } finally {
    await plain.close();
  }
}

/**
 * Looking at variables takes a hundred times as long as counting a step. So a long run is counted
 * first, and then runs again, to record the steps before its end.
 */
async function record(
  runner: SubmissionRunner,
  { sources, language }: Code,
  { planned, part, verdict, cpuSeconds, trial, guardImports }: Graded,
  kept: number,
): Promise<Omit<Trace, 'case' | 'part'>> {
  const own = sources.filter(({ origin }) => origin === 'student');
  const places = new Map<string, ReturnType<RecordingPlan['placeOf']>>();
  const placeOf: RecordingPlan['placeOf'] = ({ file, line }) => {
    const key = `${line} ${file}`;
    if (!places.has(key)) {
      const source = own.find(({ path }) => path === file);
      const place = source && placeIn(source.text, line);
      places.set(key, place && { file: source.shownAs, ...place });
    }
    return places.get(key);
  };

  let plan: RecordingPlan;
  let latest = new Recording();
  const remarks: Pick<Trace, 'diverged'> = {};
  const watch: Watch = {
    probe: 'steps',
    record: (attempt) =>
      attempt.guardImports && !guardImports ? new Recording() : (latest = new Recording(plan)),
  };
  const watched = runner.watched(watch);
  const { limits } = planned.testCase;
  const isEndless = verdict.status === 'timeout';
  const seconds = limits.seconds + 5 + (isEndless ? 0 : 30 * cpuSeconds);
  const pass = async (end: number, stops: boolean, slack = 1): Promise<Recording> => {
    plan = { head: kept, tail: end - kept, end, stops, trial, placeOf };
    const room = { seconds: slack * seconds, memoryMB: limits.memoryMB + 64 };
    const { verdict: again } = await runPart(watched, planned, part, { ...limits, ...room });
    if (again.status === 'withheld' && verdict.status !== 'withheld') throw inseparable(part);
    const differs = again.status !== verdict.status || again.actual !== verdict.actual;
    if (!stops && !latest.isOver && differs) remarks.diverged = true;
    return latest;
  };

  try {
    let end = isEndless ? HORIZON : 2 * kept;
    let found = await pass(end, isEndless);
    const [loop] = verdict.trace ?? [];
    const hasLoop = (): boolean =>
      found.steps.slice(kept).some(({ file, line }) => file === loop?.file && line === loop.line);
    if (isEndless && loop && found.count > end && !hasLoop())
      found = await pass((end = FAR_HORIZON), true);
    const isWhole = found.count <= kept || (isEndless ? found.count >= end : found.count <= end);
    if (!isWhole) found = await pass((end = Math.max(2 * kept, found.count)), true, 2);
    // A stack does not run out at the same depth each time.
    if (!isWhole && found.count < end && end > 2 * kept)
      found = await pass((end = Math.max(2 * kept, Math.floor(found.count * 0.8))), true, 2);

    const { steps, objects, count, tailAt } = found;
    const between = tailAt === undefined ? count - kept : end - 2 * kept;
    const gap =
      between > 0
        ? { at: tailAt ?? steps.length, omitted: between }
        : count > end && { at: steps.length, omitted: count - end };
    const files = new Set(steps.flatMap((step) => [step, ...(step.callers ?? [])]).map(fileOf));
    const shown = own.filter(({ shownAs }) => files.has(shownAs));
    return {
      cut: !!gap,
      steps,
      ...(gap && { gap }),
      ...remarks,
      language: language.id,
      sources: Object.fromEntries(shown.map(({ shownAs, text }) => [shownAs, text])),
      objects,
    };
  } finally {
    await watched.close();
  }
}

const fileOf = ({ file }: { file: string }): string => file;
