// Records one part: see docs/tracing.md. The part first runs as in grading, which gives its verdict.

import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { assemble, type Code } from '../intake/assemble';
import { concealReason } from '../model/conceal';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import type { Trace } from '../model/trace';
import { Recording } from '../runtime/host/recording';
import type { Grader } from './grader';
import { type Graded, inseparable, recordSteps } from './record-steps';
import { apartFromHidden, placeLoop, runPart } from './second-run';
import type { SubmissionRunner } from './submission-runner';
import { type Candidate, candidatesFor, type PartChoice } from './trace-choice';

const KEPT_STEPS = 6000;

export interface TraceRequest extends PartChoice {
  signal?: AbortSignal;
  /** So many steps are kept from the start, and as many from the end. */
  kept?: number;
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
  const { signal, reveal = false, kept = KEPT_STEPS } = request;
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
      const steps = await recordSteps(runner, code, { ...graded, ...shown }, kept);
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
