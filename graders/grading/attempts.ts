import { reasonForFault } from '../model/conceal';
import { GraderFault } from '../model/errors';
import type { Verdict } from '../model/result';
import type { Stop } from '../session/link';
import type { PartTerms } from '../session/supervisor';
import { verdictOfFault } from './explain';
import type { Gate } from './gate';

/** A fault that is not the student's often passes, so a part gets this many tries. */
const TRIES = 3;

/** How a submission shares the machine with others. */
export interface Turns {
  gate: Gate;
  /** Whether other submissions are being graded right now. */
  hasCompany(): boolean;
  signal?: AbortSignal;
  /** Nothing is at stake, so a limit that a busy machine could explain is not tried again. */
  unscored?: boolean;
}

/** With `stop`, the verdict says only what was being run. */
export interface Attempt<Found extends Verdict = Verdict> {
  verdict: Found;
  stop?: Stop;
  /** Trying again would only take as long again. */
  hopeless?: boolean;
  cpuSeconds: number;
}

export interface Settled<Found extends Verdict = Verdict> {
  verdict: Found | Verdict;
  cpuSeconds?: number;
}

/** Tries until there is a verdict that can be trusted. Otherwise it throws a GraderFault. */
export async function settle<Found extends Verdict>(
  turns: Turns,
  part: { caseName: string; hidden: boolean },
  attemptAs: (setting: PartTerms['setting']) => Promise<Attempt<Found>>,
): Promise<Settled<Found>> {
  const { gate, signal, unscored } = turns;
  const usual = (): PartTerms['setting'] =>
    unscored ? 'final' : turns.hasCompany() ? 'shared' : 'single';
  let inDoubt = false;
  let guessedWrong = false;
  for (let tries = 1; ;) {
    signal?.throwIfAborted();
    const { verdict, stop, hopeless, cpuSeconds }: Attempt<Found> = inDoubt
      ? await gate.alone(() => attemptAs('final'))
      : await gate.together(() => attemptAs(usual()));
    if (!stop) return { verdict, cpuSeconds };
    if ('ours' in stop && stop.unforeseen && !guessedWrong) {
      // A wrong assumption is no fault, so it uses up no try.
      guessedWrong = true;
    } else if ('ours' in stop) {
      if (hopeless || tries++ === TRIES)
        throw new GraderFault(reasonForFault(part.caseName, part.hidden, stop.ours));
    } else if (stop.doubtful && !inDoubt) {
      inDoubt = true;
    } else {
      const context = stop.diffuse ? {} : whatWasRun(verdict);
      return { verdict: { ...context, ...verdictOfFault(stop.fault) }, cpuSeconds };
    }
  }
}

/** What was run still helps, but not a comparison that a fault cut short. */
function whatWasRun({ steps, call, input, trace }: Verdict): Omit<Verdict, 'status'> {
  return { ...(steps && { steps }), ...(call && { call }), ...(input && { input }), trace };
}
