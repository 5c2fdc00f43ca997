import { polish, verdictOfFault } from '../engine/explain';
import type { CellOutcome, Reset } from '../model/notebook';
import type { FaultStatus, Verdict } from '../model/result';
import type { Stop } from '../runtime/protocol/link';
import type { BuiltCode } from './built-code';

/** A cell's outcome, without its output. */
export type CellEnd = Omit<CellOutcome, 'output' | 'errorOutput' | 'reset'> & {
  resets?: Reset['cause'];
};

export function failure(message: string, line?: number): CellEnd {
  return { status: 'failed', explanation: { message }, ...(line !== undefined && { line }) };
}

export function ungraded(message: string): CellEnd {
  return { ...failure(message), ungraded: true };
}

export function endOfVerdict(work: BuiltCode, verdict: Verdict): CellEnd {
  const { status, ...explanation } = polish(verdict, work.language, work.sources, work.build);
  return {
    status: 'failed',
    explanation,
    ...(status !== 'failed' && { fault: status as FaultStatus }),
  };
}

export function endOfStop(work: BuiltCode, stop: Stop): CellEnd {
  return 'ours' in stop ? ungraded(stop.ours) : endOfVerdict(work, verdictOfFault(stop.fault));
}
