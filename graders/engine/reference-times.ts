// What the reference takes on each part, on this machine. A case is timed once, when a limit first depends on it.

import { assemble, type Code } from '../intake/assemble';
import type { Limits, ReferenceTimes } from '../model/exercise';
import { remembered } from '../system/remembered';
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

export interface Timing extends ReferenceTimes {
  /** For each part, the most that one of its requests can have taken. A pack does not have them. */
  requests?: number[];
}

const timings = new WeakMap<PlannedCase, Promise<Timing>>();

/** Undefined until `timeReference` has been asked. */
export function knownTimes(runner: PartRunner, planned: PlannedCase): Promise<Timing> | undefined {
  return timings.get(inPlan(runner, planned));
}

/** It lacks the parts that the reference does not finish, and all of them where there is none. */
export function timeReference(runner: PartRunner, planned: PlannedCase): Promise<Timing> {
  const whole = inPlan(runner, planned);
  return remembered(timings, whole, () => measure(runner, whole));
}

/** A second look at a part has a copy of its case, with less in it. */
function inPlan({ plan }: PartRunner, planned: PlannedCase): PlannedCase {
  return plan.find(({ key }) => key === planned.key) ?? planned;
}

export function scaled({ parts, warmUp }: ReferenceTimes, factor: number): ReferenceTimes {
  return { parts: parts.map((seconds) => seconds * factor), warmUp: warmUp * factor };
}

async function measure(asker: PartRunner, planned: PlannedCase): Promise<Timing> {
  const { exercise, language } = asker.context;
  const { limits, relativeLimit } = planned.testCase;
  const times: ReferenceTimes = { parts: [], warmUp: 0 };
  const files = exercise.references?.[language.id];
  if (!files) return scaled(relativeLimit?.measured?.[language.id] ?? times, slowness());
  const student = { id: 'reference', name: 'reference' };
  const code = await assemble(exercise, { student, files, notes: [], language: language.id });
  if ('problem' in code) return times;

  const runner = asker.forCode(code);
  const requests: number[] = [];
  const roomy = relativeLimit ? { ...limits, seconds: MOST_REFERENCE_SECONDS } : limits;
  try {
    for (const index of planned.parts.keys()) {
      const cold = await runner.runPart(planned, index, roomy);
      if (cold.verdict.status === 'timeout') break;
      if (!['passed', 'failed', 'withheld'].includes(cold.verdict.status)) continue;
      const warm = await runner.runPart(planned, index, roomy);
      const [first, second] = [cold.cpuSeconds ?? 0, warm.cpuSeconds ?? 0];
      const longest = [cold, warm].map(({ longestSeconds = Infinity }) => longestSeconds);
      times.parts[index] = Math.min(first, second);
      requests[index] = Math.min(first, second, ...longest);
      times.warmUp += first - second;
    }
  } finally {
    await runner.close();
  }
  return { ...times, requests, warmUp: Math.max(0, times.warmUp) };
}
