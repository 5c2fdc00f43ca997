import type { Observed } from '../../cases/observation';
import type { FileEdit } from './edits';

/** What one part of one reference gave in one run. */
export interface ReferenceOutput extends Observed {
  language: string;
  /** All of the case's parts in that run. */
  peers: { observed?: Observed }[];
}

/** Where an expected answer is written: a golden, or a row. */
export interface Slot<Expected = unknown> {
  caseName: string;
  /** Which of the case's parts gives the answer. */
  part: number;
  /** For people, such as `stdout`. A row goes by its part's name. */
  label?: string;
  /** Equal for slots that share a file or a YAML anchor, and so must have the same answer. */
  place: unknown;
  /** Undefined while it is blank. */
  current?: Expected;
  /** For a slot that is blank only in part: whether this answer keeps the rest as it is. */
  fillsOnly?(expected: Expected): boolean;
  meets(expected: Expected, seen: ReferenceOutput): boolean;
  /** Proposes an answer from one output for each language. The first wins where they differ. */
  propose(seen: [ReferenceOutput, ...ReferenceOutput[]]): Expected;
  /** Writes an output on one line. */
  show(seen: ReferenceOutput): string;
  /** The edits that write an answer. Empty if nothing needs to change. */
  write(expected: Expected): FileEdit[];
}

/** Why an answer is not recorded. The others still are. */
export class NotRecordable extends Error {
  override name = 'NotRecordable';
}
