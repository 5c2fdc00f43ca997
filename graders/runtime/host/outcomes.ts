// What the outcome of a request means for the part: whose fault it is, and whether the process can go on.

import type { Limits } from '../../model/exercise';
import type { Exit } from '../../sandbox/sandbox';
import { mayComeUnasked, type Outcome } from './agent';
import * as faults from '../protocol/faults';
import type { Stop } from '../protocol/link';
import type { Reply } from '../protocol/messages';

/** The signals that people and the system send. Student code announces its own exits. */
const OUTSIDE_SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'];
const SENSELESS = fatal({ ours: 'The agent sent a reply that makes no sense.' });

export interface Circumstances {
  limits: Limits;
  /** A whole program is running, which may exit as it likes. */
  inProgram: boolean;
  /** This is the rerun, whose verdict stands. */
  isFinal: boolean;
  isDiskFull(): boolean;
}

export interface Meaning {
  reply?: Reply;
  stop?: Stop;
  /** The process must not be used again. */
  isFatal?: boolean;
}

export function meaningOf(outcome: Outcome, circumstances: Circumstances): Meaning {
  if ('died' in outcome) return meaningOfDeath(outcome.died, outcome.lastWords, circumstances);
  if ('garbled' in outcome) return SENSELESS;
  if ('oversized' in outcome) return fatal({ fault: faults.valueTooLarge() });
  if (!('reply' in outcome)) return {};

  const { reply } = outcome;
  if ('broken' in reply)
    return { reply, ...fatal({ ours: `The agent failed: ${faults.shorten(reply.broken, 500)}` }) };
  if ('fault' in reply) return { reply, stop: { fault: reply.fault } };
  if ('exited' in reply && !circumstances.inProgram)
    return { reply, stop: { fault: faults.exitedEarly(reply.exited, reply.trace) } };
  // A runtime's own words for a full disk mean little to a beginner.
  if ('thrown' in reply && circumstances.isDiskFull())
    return { reply, stop: { fault: faults.diskFull(circumstances.limits) } };
  return { reply };
}

/** For `end`. The code's work is done, so after most failures the process is only replaced. */
export function meaningOfEnd(outcome: Outcome, circumstances: Circumstances): Meaning {
  if ('garbled' in outcome) return SENSELESS;
  if ('died' in outcome) {
    // An agent that died could not report a late failure.
    const wasKilled = OUTSIDE_SIGNALS.includes(outcome.died.signal ?? '');
    return wasKilled && !circumstances.inProgram ? meaningOf(outcome, circumstances) : {};
  }
  if (!('reply' in outcome)) return {};
  const { reply } = outcome;
  if ('ended' in reply) return { reply, stop: reply.late && { fault: reply.late } };
  // Replies that are out of step may have been taken for the answers to other requests.
  return 'broken' in reply || !mayComeUnasked(reply) ? SENSELESS : {};
}

function meaningOfDeath(
  { code, signal }: Exit,
  lastWords: string,
  { limits, inProgram, isFinal, isDiskFull }: Circumstances,
): Meaning {
  if (signal && OUTSIDE_SIGNALS.includes(signal))
    return fatal({ ours: `The student's process was killed from outside (${signal}).` });
  if (code !== 0 && /out ?of ?memory|insufficient memory|bad_alloc/i.test(lastWords))
    return fatal({ fault: faults.outOfMemory(limits) });
  if (signal === 'SIGXFSZ' || isDiskFull()) return fatal({ fault: faults.diskFull(limits) });
  if (signal) return fatal({ fault: faults.crashed(signal), doubtful: !isFinal });
  if (inProgram) return { reply: { exited: code } };
  return fatal({ fault: faults.exitedEarly(code), doubtful: !isFinal });
}

function fatal(stop: Stop): Meaning {
  return { stop, isFatal: true };
}
