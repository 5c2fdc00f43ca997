// What a coordinator and a worker say to each other.

import type { CachedOutcomes } from '../engine/cache';
import type { PartChoice } from '../engine/trace-choice';
import type { Problem } from '../model/errors';
import type { Files, Submission } from '../model/submission';

/** A job's data in BullMQ. `exercise` and `task` are hashes of payloads in the content store. */
export interface JobData {
  run: string;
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
  /** A reference that has earned full marks in this run. A worker must too, before it takes the job. */
  reference?: Submission;
  /** The workers, by id, that must leave the job to another. */
  avoid?: string[];
}

/** `describe` asks which runtime the worker has for a language that the exercise defines. */
export type Task = { name: 'describe'; language: string } | (Work & SubmittedCode);

/** What a worker does with a submission. */
export type Work = { name: 'run' | 'measure' } | { name: 'record'; choice: PartChoice };

/** A value, a broken course, why the submission stays ungraded, or that the worker was to be avoided. */
export type JobOutcome =
  { value: unknown } | { problems: Problem[] } | { reason: string } | { declined: true };

/** `cached` comes back even after a fault, so that the parts that did run are kept. */
export type JobReply = { job: string; worker: string; cached?: CachedOutcomes } & JobOutcome;
