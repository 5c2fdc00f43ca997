import type { Observed } from '../../cases/observation';
import type { FileEdit } from './edits';

/** What one part of one reference gave in one run. */
export interface ReferenceOutput extends Observed {
  language: string;
  /** All of the case's parts in that run. */
  peers: { observed?: Observed }[];
}

/** A place for an expected answer: a golden, or a row's. */
export interface Slot<Expected = unknown> {
  caseName: string;
  /** Which of the case's parts gives the answer. */
  part: number;
  /** For people, such as `stdout`. A row goes by its part's name. */
  label?: string;
  /** Slots that share a file or a YAML anchor have the same one, and must have the same answer. */
  place: unknown;
  /** Undefined while it is blank. */
  current?: Expected;
  /** For a slot that is blank only in part: whether this answer keeps the rest as it is. */
  fillsOnly?(expected: Expected): boolean;
  meets(expected: Expected, seen: ReferenceOutput): boolean;
  /** What to expect, from one sighting in each language. The first leads where they differ. */
  propose(seen: [ReferenceOutput, ...ReferenceOutput[]]): Expected;
  /** What was seen, on one line. */
  show(seen: ReferenceOutput): string;
  /** No edits where nothing needs to be written. */
  write(expected: Expected): FileEdit[];
}

/** Why an answer is not recorded. The others still are. */
export class NotRecordable extends Error {
  override name = 'NotRecordable';
}
