// What a coordinator and a worker say to each other.

import type { CoverageMeasurement } from '../coverage';
import type { CachedOutcomes, CaseOutcome } from '../engine/cache';
import type { Problem } from '../model/errors';
import type { Files } from '../model/submission';

/** The queue for the languages that an exercise defines itself, which no worker can announce. */
export const ANY_RUNTIME = '';

/** A job's data in BullMQ. `exercise` and `task` are hashes of payloads in the content store. */
export interface JobData {
  run: string;
  engine: string;
  exercise: string;
  task: string;
}

/** A submission as the coordinator assembled it: the files alone, and nothing about the student. */
interface SubmittedCode extends Files {
  language: string;
  /** The runtime chosen for the whole class. A worker with another refuses the job. */
  runtime: string;
  missing: string[];
  cached: CachedOutcomes;
}

export interface Tasks {
  /** Asks which runtime the worker has for a language that the exercise defines. */
  describe: { input: { language: string }; value: string };
  run: {
    input: SubmittedCode;
    /** `cached` comes back even after a fault, so that the parts that did run are kept. */
    value: { cached: CachedOutcomes } & ({ cases: CaseOutcome[] } | { failure: JobFailure });
  };
  measure: {
    input: SubmittedCode;
    value: { cached: CachedOutcomes; measurement: CoverageMeasurement | { problem: string } };
  };
}

export type Task = { [Name in keyof Tasks]: { name: Name } & Tasks[Name]['input'] }[keyof Tasks];

/** A broken course, or else why the submission stays ungraded. */
export type JobFailure = { problems: Problem[] } | { reason: string };

export type JobReply = { job: string } & ({ value: unknown } | { failure: JobFailure });
