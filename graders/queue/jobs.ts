// What a coordinator and a worker say to each other.

import type { Measurement } from '../coverage';
import type { CachedOutcomes, CaseOutcome } from '../engine/cache';
import type { Problem } from '../model/errors';
import type { Files } from '../model/submission';

/** The queue for the languages that an exercise defines itself, which no worker can announce. */
export const ANY_RUNTIME = '';

/** What BullMQ carries. The exercise and the task lie on the shelf, under these hashes. */
export interface Ticket {
  run: string;
  engine: string;
  exercise: string;
  task: string;
}

/** A submission as the coordinator assembled it: the files alone, and nothing about the student. */
export interface Assignment extends Files {
  language: string;
  /** The one that grades the class. */
  runtime: string;
  missing: string[];
  cached: CachedOutcomes;
}

export interface Tasks {
  /** Which runtime a language of the exercise's own has there. */
  describe: { given: { language: string }; gives: string };
  run: {
    given: Assignment;
    /** What was run is cached even when a fault ends the work. */
    gives: { cached: CachedOutcomes } & ({ cases: CaseOutcome[] } | { failure: Failure });
  };
  measure: {
    given: Assignment;
    gives: { cached: CachedOutcomes; measurement: Measurement | { problem: string } };
  };
}

export type Task = { [Name in keyof Tasks]: { name: Name } & Tasks[Name]['given'] }[keyof Tasks];

/** A broken course, or else why the submission stays ungraded. */
export type Failure = { problems: Problem[] } | { reason: string };

export type Outcome = { job: string } & ({ gives: unknown } | { failure: Failure });
