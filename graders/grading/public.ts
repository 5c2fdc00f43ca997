import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { Grader as Engine, type GraderOptions } from './grader';

export type { GraderOptions };

/** The part of the engine that other programs may rely on. */
export interface Grader {
  /** The whole result, hidden cases included. It rejects only for a broken course. */
  grade(exercise: Exercise, submission: Submission): Promise<Result>;
  /** Stops the compilers and worker threads, which stay warm until then. */
  close(): Promise<void>;
}

export function openGrader(options?: GraderOptions): Grader {
  return new Engine(options);
}
