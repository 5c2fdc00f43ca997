// Runs one part under a supervisor, as many times as it takes to get a verdict that can be trusted.

import { reasonForFault } from '../model/conceal';
import { GraderFault } from '../model/errors';
import type { Case, Exercise, Limits } from '../model/exercise';
import type { Explanation, Verdict } from '../model/result';
import type { AgentKeeper } from '../runtime/host/agent-keeper';
import { type PartTerms, Supervisor } from '../runtime/host/supervisor';
import type { Turn } from '../runtime/host/transcript';
import type { Breach, Stop } from '../runtime/protocol/link';
import type { Abandoned } from '../runtime/protocol/messages';
import { keptOfUnfinished } from '../runtime/protocol/printed';
import { seedFrom } from '../runtime/protocol/seeds';
import { verdictOfFault } from './explain';
import type { FileReads } from './file-reads';
import { type Judgement, seedOfCase } from './judge';
import type { LanguageContext } from './language-context';
import { StoppedStatements } from './stopped-statements';

/** A fault that is not the student's often passes, so a part gets this many tries. */
const TRIES = 3;

export type Terms = Omit<PartTerms, 'setting'> & { caseName: string; hidden: boolean };

export interface PartOutcome<Found extends Verdict = Verdict> {
  verdict: Found | Verdict;
  cpuSeconds?: number;
  /** How long its slowest request took, by the clock. */
  longestSeconds?: number;
  abandoned?: Abandoned[];
  /** See the notice of that name. */
  unguarded?: boolean;
  reads?: FileReads;
  /** See a Breach's. */
  wasBusy?: boolean;
  /** The part's requests and replies, if it can be replayed. */
  turns?: Turn[];
}

type Attempter<Found extends Verdict> = (supervisor: Supervisor) => Promise<Judgement<Found>>;

export function termsOf(
  exercise: Exercise,
  testCase: Case,
  index: number,
  limits: Limits,
  isHiddenPart = false,
): Terms {
  const { name, inputs, hidden } = testCase;
  const seed = seedFrom(seedOfCase(exercise, testCase), index);
  return { caseName: name, limits, inputs, hidden: hidden || isHiddenPart, seed };
}

/** Throws a GraderFault where there can be no verdict. */
export async function runWithRetries<Found extends Verdict>(
  context: LanguageContext,
  keeper: AgentKeeper,
  terms: Terms,
  attempt: Attempter<Found>,
): Promise<PartOutcome<Found>> {
  const plain = await untilTrusted(context, keeper, terms, attempt);
  if (plain.verdict.status === 'passed' || !plain.unguarded) return plain;
  // The course's code imported a file that reads or exits. It may have wanted only its functions.
  const guarded = await untilTrusted(context, keeper, { ...terms, guardImports: true }, attempt);
  return guarded.verdict.status === 'passed' ? guarded : plain;
}

async function untilTrusted<Found extends Verdict>(
  { gate, signal, reach, watch, isShared }: LanguageContext,
  keeper: AgentKeeper,
  terms: Terms,
  attempt: Attempter<Found>,
): Promise<PartOutcome<Found>> {
  type Supervised = Judgement<Found> & PartOutcome<Found> & { stoppedIn?: string };
  const stopped = new StoppedStatements(keeper, terms);
  const supervise = async (setting: PartTerms['setting']): Promise<Supervised> => {
    const supervisor = new Supervisor(keeper, { ...terms, setting, stopped: stopped.faults });
    const [found, late] = await supervised(supervisor, signal, attempt);
    // A limit decides the part alike whether a reading finds it before the check gives up or after.
    const stop = found.stop && 'ours' in found.stop ? found.stop : (late ?? found.stop);
    const { cpuSeconds, longestSeconds, abandoned, unguarded, stoppedIn, transcript } = supervisor;
    const seen = { cpuSeconds, longestSeconds, abandoned, unguarded, stoppedIn };
    return { ...found, ...seen, stop, turns: transcript.turns };
  };

  let inDoubt = false;
  for (let tries = 1; ;) {
    signal?.throwIfAborted();
    const { stop, hopeless, stoppedIn, ...outcome }: Supervised = inDoubt
      ? await gate.alone(() => supervise('final'))
      : await gate.together(() =>
          supervise(reach || watch?.probe ? 'final' : isShared() ? 'shared' : 'single'),
        );
    if (!stop) return outcome;
    if ('ours' in stop) {
      if (hopeless || tries++ === TRIES)
        throw new GraderFault(reasonForFault(terms.caseName, terms.hidden, stop.ours));
    } else if (stop.doubtful && !inDoubt) {
      inDoubt = true;
    } else if (stoppedIn !== undefined && stopped.add(stoppedIn, stop.fault)) {
      inDoubt = false;
    } else {
      const context = whatWasRun(outcome.verdict, stop);
      const verdict = { ...context, ...verdictOfFault(stop.fault) };
      return { ...outcome, verdict, wasBusy: stop.wasBusy };
    }
  }
}

/** Runs a part to its end, and gives what stopped it too. The signal kills its process. */
export async function supervised<T>(
  supervisor: Supervisor,
  signal: AbortSignal | undefined,
  work: (supervisor: Supervisor) => Promise<T>,
): Promise<[T, Stop | undefined]> {
  signal?.throwIfAborted();
  const abort = (): void => {
    supervisor.abort();
    // A process that is still starting is then never given the request.
    void supervisor.finish();
  };
  signal?.addEventListener('abort', abort);
  try {
    return [await work(supervisor), await supervisor.finish()];
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

/** Keeps what was run and printed. The values were cut short by the fault, which has its own place or none. */
function whatWasRun(
  { steps, call, input, printed }: Verdict,
  { fault, diffuse }: Breach,
): Explanation {
  const wasStopped =
    ['timeout', 'memory', 'output-limit'].includes(fault.status) ||
    /stack overflow/i.test(fault.message);
  return {
    ...(!diffuse && { ...(steps && { steps }), ...(call && { call }), ...(input && { input }) }),
    ...(printed && { printed: wasStopped ? keptOfUnfinished(printed) : printed }),
  };
}
