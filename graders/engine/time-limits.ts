// A part's time limit, which depends on what the reference takes. Most parts end long before any
// limit, so the reference is taken to need no time until a part runs out. That part then runs again
// if the reference's real time gives it more.

import { sharesRuns } from '../cases';
import { reasonForFault } from '../model/conceal';
import { GraderFault } from '../model/errors';
import type { PartLimits } from '../model/exercise';
import { BUSY_SLOWDOWN } from '../runtime/host/budget';
import { slowness } from '../system/slowness';
import type { PlannedCase } from './plan';
import {
  knownTimes,
  MOST_REFERENCE_SECONDS,
  type PartRunner,
  timeReference,
  type Timing,
} from './reference-times';
import type { PartOutcome } from './retries';

/** The least that a relative limit gives, so that a pause or a first import decides nothing. */
export const FLOOR_SECONDS = 0.5;
/** A limit is firm if it is this many times the reference's longest request. */
const FIRM_RATIO = 100;

export async function withTimeLimit(
  runner: PartRunner,
  planned: PlannedCase,
  index: number,
  run: (limits: PartLimits) => Promise<PartOutcome>,
): Promise<PartOutcome> {
  const { exercise, language } = runner.context;
  const { testCase } = planned;
  const { limits, relativeLimit } = testCase;
  if (sharesRuns(testCase) || !(relativeLimit || exercise.references?.[language.id]))
    return run(limits);

  const limitsFrom = (times?: Timing): PartLimits => {
    const firmFrom = times ? FIRM_RATIO * (times.requests?.[index] ?? Infinity) : 0;
    if (!relativeLimit) return { ...limits, isFirm: limits.seconds >= firmFrom };
    const speed = times ? Math.max(1, Math.round(slowness())) : 1;
    const floor = (FLOOR_SECONDS + (language.coldSeconds ?? 0)) * speed;
    const asked = relativeLimit.times * (times?.parts[index] ?? 0);
    const seconds = Math.max(floor, asked) + (times?.warmUp ?? 0);
    return {
      ...limits,
      seconds: Math.max(limits.seconds, Math.ceil(seconds)),
      relative: { times: relativeLimit.times, seconds },
      isFirm: seconds >= firmFrom || asked * BUSY_SLOWDOWN <= floor,
    };
  };

  const first = limitsFrom(await knownTimes(runner, planned)?.catch(() => undefined));
  const outcome = await run(first);
  if (outcome.verdict.status !== 'timeout' || !(relativeLimit || outcome.wasBusy)) return outcome;

  const times = await timeReference(runner, planned).catch((error: unknown): Timing => {
    // A fixed limit can do without.
    if (relativeLimit) throw error;
    return { parts: [], warmUp: 0 };
  });
  const part = planned.parts[index];
  if (relativeLimit && !(index in times.parts) && !testCase.void && part?.scored !== false) {
    const why = `Its time limit comes from the ${language.name} reference, which must be in solutions/${exercise.id}/${language.id}/ and finish each part within ${MOST_REFERENCE_SECONDS} s. See "katabook verify ${exercise.id}".`;
    throw new GraderFault(reasonForFault(testCase.name, false, why));
  }
  const real = limitsFrom(times);
  const hasMore = (real.relative?.seconds ?? 0) > (first.relative?.seconds ?? 0);
  return hasMore || (outcome.wasBusy && !real.isFirm) ? run(real) : outcome;
}
