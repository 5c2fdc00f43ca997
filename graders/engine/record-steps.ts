// Runs a part on a build with the probe `steps`, as often as it takes to get its start and its end.
// Looking at variables takes a hundred times as long as counting a step. So a long run is counted
// first, and then runs again, to record the steps before its end.

import type { PlannedPart } from '../cases/kind';
import type { Code } from '../intake/assemble';
import { placeIn } from '../model/cells';
import { UsageError } from '../model/errors';
import type { Verdict } from '../model/result';
import type { SourceFile } from '../model/submission';
import type { Trace } from '../model/trace';
import { Recording, type RecordingPlan } from '../runtime/host/recording';
import type { Watch } from '../runtime/host/watch';
import { runPart } from './second-run';
import type { SubmissionRunner } from './submission-runner';
import type { Candidate } from './trace-choice';

/** Code that was stopped for its time has no last step, so it is followed for this many. */
const ENDLESS_STEPS = 2_000_000;
/** Or for this many, if it had not come to its endless loop by then. */
const MOST_STEPS = 200_000_000;

/** A part as grading ran it. */
export interface Graded extends Candidate {
  verdict: Verdict;
  cpuSeconds: number;
  trial: number;
  guardImports?: boolean;
}

export function inseparable({ name }: PlannedPart): UsageError {
  return new UsageError(`${name} cannot be recorded, since it cannot run apart from hidden parts.`);
}

/** It keeps so many steps from the start, and as many from the end. */
export async function recordSteps(
  runner: SubmissionRunner,
  { sources, language }: Code,
  { planned, part, verdict, cpuSeconds, trial, guardImports }: Graded,
  kept: number,
): Promise<Omit<Trace, 'case' | 'part'>> {
  const own = sources.filter(({ origin }) => origin === 'student');
  const placeOf = placesIn(own);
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
    let end = isEndless ? ENDLESS_STEPS : 2 * kept;
    let found = await pass(end, isEndless);
    const [loop] = verdict.trace ?? [];
    const hasLoop = (): boolean =>
      found.steps.slice(kept).some(({ file, line }) => file === loop?.file && line === loop.line);
    if (isEndless && loop && found.count > end && !hasLoop())
      found = await pass((end = MOST_STEPS), true);
    const isWhole = found.count <= kept || (isEndless ? found.count >= end : found.count <= end);
    if (!isWhole) found = await pass((end = Math.max(2 * kept, found.count)), true, 2);
    // A stack does not run out at the same depth each time.
    if (!isWhole && found.count < end && end > 2 * kept)
      found = await pass((end = Math.max(2 * kept, Math.floor(found.count * 0.8))), true, 2);

    const { steps, objects } = found;
    const gap = gapIn(found, end, kept);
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

/** The steps that ran and were not kept, in a recording that was to reach as far as `end`. */
function gapIn({ steps, count, tailAt }: Recording, end: number, kept: number): Trace['gap'] {
  const between = tailAt === undefined ? count - kept : end - 2 * kept;
  if (between > 0) return { at: tailAt ?? steps.length, omitted: between };
  return count > end ? { at: steps.length, omitted: count - end } : undefined;
}

function placesIn(own: SourceFile[]): RecordingPlan['placeOf'] {
  const places = new Map<string, ReturnType<RecordingPlan['placeOf']>>();
  return ({ file, line }) => {
    const key = `${line} ${file}`;
    if (!places.has(key)) {
      const source = own.find(({ path }) => path === file);
      const place = source && placeIn(source.text, line);
      places.set(key, place && { file: source.shownAs, ...place });
    }
    return places.get(key);
  };
}
