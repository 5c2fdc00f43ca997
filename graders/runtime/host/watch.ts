import type { Probe } from '../../languages/language';
import type { Recording } from './recording';

/** How a second run of a part is looked into. Such a run gives no marks. */
export interface Watch {
  /** What its build has in it. */
  probe?: Probe;
  /** Gives the recording of an attempt that is about to start. */
  record?(attempt: { guardImports?: boolean }): Recording;
  /** See LoopWatch. */
  knownLoops?: Set<string>;
}
