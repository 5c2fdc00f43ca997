// What a coordinator and a worker say to each other.

import type { Measurement } from '../coverage';
import type { Knowledge } from '../grading/examine';
import type { Problem } from '../model/errors';
import type { PartResult } from '../model/result';
import type { SourceFile } from '../model/submission';

/** The queue for the languages that an exercise defines itself, which no worker can announce. */
export const ANY_RUNTIME = '';

/** What BullMQ carries. The exercise and the task lie on the shelf, under these hashes. */
export interface Ticket {
  run: string;
  engine: string;
  exercise: string;
  task: string;
}

/** A submission as the coordinator assembled it: the sources alone, and nothing about the student. */
export interface Assignment {
  language: string;
  /** The one that grades the class. */
  runtime: string;
  sources: SourceFile[];
  missing: string[];
  known: Knowledge;
}

export interface Tasks {
  /** Which runtime a language of the exercise's own has there. */
  describe: { given: { language: string }; gives: string };
  examine: {
    given: Assignment;
    /** What was learned is kept even when a fault ends the work. */
    gives: { known: Knowledge } & ({ parts: PartResult[][] } | { failure: Failure });
  };
  measure: {
    given: Assignment;
    gives: { known: Knowledge; measurement: Measurement | { problem: string } };
  };
}

export type Task = { [Name in keyof Tasks]: { name: Name } & Tasks[Name]['given'] }[keyof Tasks];

/** A broken course, or else why the submission stays ungraded. */
export type Failure = { problems: Problem[] } | { reason: string };

export type Outcome = { job: string } & ({ gives: unknown } | { failure: Failure });
