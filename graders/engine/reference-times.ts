// What the reference takes on each part, on this machine. A case is timed once, when a limit first depends on it.

import { assemble, type Code } from '../intake/assemble';
import type { Limits, ReferenceTimes } from '../model/exercise';
import { slowness } from '../system/slowness';
import type { LanguageContext } from './language-context';
import type { PlannedCase } from './plan';
import type { PartOutcome } from './retries';

/** What timing needs of a SubmissionRunner. */
export interface PartRunner {
  context: LanguageContext;
  plan: PlannedCase[];
  forCode(code: Code): PartRunner;
  runPart(planned: PlannedCase, index: number, limits: Limits): Promise<PartOutcome>;
  close(): Promise<void>;
}

/** The most that a reference may take on a part with a relative limit. */
export const MOST_REFERENCE_SECONDS = 30;

/** By plan, which belongs to one grader and one language, and then by the case's key. */
const timings = new WeakMap<PlannedCase[], Map<string, Promise<ReferenceTimes>>>();

/** Undefined until `timeReference` has been asked. */
export function knownTimes(
  { plan }: PartRunner,
  { key }: PlannedCase,
): Promise<ReferenceTimes> | undefined {
  return timings.get(plan)?.get(key);
}

/** It lacks the parts that the reference does not finish, and all of them where there is none. */
export function timeReference(runner: PartRunner, { key }: PlannedCase): Promise<ReferenceTimes> {
  const known = timings.get(runner.plan) ?? new Map<string, Promise<ReferenceTimes>>();
  timings.set(runner.plan, known);
  let times = known.get(key);
  if (!times) {
    // A second look at a part has a copy of its case, with less in it.
    times = measure(runner, runner.plan.find((one) => one.key === key) as PlannedCase);
    known.set(key, times);
    times.catch(() => known.delete(key));
  }
  return times;
}

export function scaled({ parts, warmUp }: ReferenceTimes, factor: number): ReferenceTimes {
  return { parts: parts.map((seconds) => seconds * factor), warmUp: warmUp * factor };
}

async function measure(asker: PartRunner, planned: PlannedCase): Promise<ReferenceTimes> {
  const { exercise, language } = asker.context;
  const { limits, relativeLimit } = planned.testCase;
  const times: ReferenceTimes = { parts: [], warmUp: 0 };
  const files = exercise.references?.[language.id];
  if (!files) return scaled(relativeLimit?.measured?.[language.id] ?? times, slowness());
  const student = { id: 'reference', name: 'reference' };
  const code = await assemble(exercise, { student, files, notes: [], language: language.id });
  if ('problem' in code) return times;

  const runner = asker.forCode(code);
  const roomy = relativeLimit ? { ...limits, seconds: MOST_REFERENCE_SECONDS } : limits;
  try {
    for (const index of planned.parts.keys()) {
      const cold = await runner.runPart(planned, index, roomy);
      if (cold.verdict.status === 'timeout') break;
      if (!['passed', 'failed', 'withheld'].includes(cold.verdict.status)) continue;
      const [first, second] = [cold, await runner.runPart(planned, index, roomy)].map(
        ({ cpuSeconds = 0 }) => cpuSeconds,
      ) as [number, number];
      times.parts[index] = Math.min(first, second);
      times.warmUp += first - second;
    }
  } finally {
    await runner.close();
  }
  return { ...times, warmUp: Math.max(0, times.warmUp) };
}
