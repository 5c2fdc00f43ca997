import type { Verdict } from '../../model/result';
import type { PlannedPart } from '../kind';
import type { Trial } from './trial';

/** How one family of reports becomes parts and verdicts. */
export interface Scorer {
  /** `onReference` runs the tool on the reference. */
  plan(onReference: () => Promise<Trial>): Promise<PlannedPart[]>;
  /** Undefined if the run shows a tool that works. Else it completes "It ...". */
  shortfall(trial: Trial): string | undefined;
  /** For a run of a tool that is known to start. */
  judge(trial: Trial, parts: PlannedPart[]): Promise<(part: PlannedPart) => Verdict>;
}
