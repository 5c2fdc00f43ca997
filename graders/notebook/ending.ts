import { polish, verdictOfFault } from '../engine/explain';
import type { CellOutcome, Reset } from '../model/notebook';
import type { FaultStatus, Verdict } from '../model/result';
import type { Stop } from '../runtime/protocol/link';
import type { Work } from './work';

/** How a cell ended, short of what it printed. */
export type Ending = Omit<CellOutcome, 'output' | 'errorOutput' | 'reset'> & {
  resets?: Reset['cause'];
};

export function failure(message: string, line?: number): Ending {
  return { status: 'failed', explanation: { message }, ...(line !== undefined && { line }) };
}

export function ungraded(message: string): Ending {
  return { ...failure(message), ungraded: true };
}

export function endingOfVerdict(work: Work, verdict: Verdict): Ending {
  const { status, ...explanation } = polish(verdict, work.language, work.sources, work.build);
  return {
    status: 'failed',
    explanation,
    ...(status !== 'failed' && { fault: status as FaultStatus }),
  };
}

export function endingOfStop(work: Work, stop: Stop): Ending {
  return 'ours' in stop ? ungraded(stop.ours) : endingOfVerdict(work, verdictOfFault(stop.fault));
}
