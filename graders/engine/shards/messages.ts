// What a sharded grader and its processes say to each other.

import type { Problem } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { Files } from '../../model/submission';
import type { CachedOutcomes, CaseOutcome } from '../cache';
import type { Setting } from '../grader';

export interface ShardJob {
  /** Only where it differs from the last job's. */
  exercise?: Exercise;
  code: Files & { language: string; missing: string[] };
  /** What the result will name, so the shard must have the same. */
  setting: Setting;
  cached: CachedOutcomes;
}

export type ShardReply = { cached: CachedOutcomes } & (
  { cases: CaseOutcome[] } | { problems: Problem[] } | { reason: string }
);

/**
 * A part that must run alone makes its shard say `wantsQuiet`. The others are told to `pause`, and
 * answer `paused`. It then hears `quiet`, runs the part, and says `done`, and the others `resume`.
 */
export type ToShard = { id: number; job: ShardJob } | 'pause' | 'resume' | 'quiet';

export type FromShard =
  | { id: number; reply: ShardReply }
  | { id: number; timedOut: true }
  | 'wantsQuiet'
  | 'paused'
  | 'done';
