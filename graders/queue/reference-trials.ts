// A worker's machine may differ from the others in a way that costs right code its points.

import type { Grader } from '../engine/grader';
import { reasonOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { costlyCases, hasFullMarks } from '../model/full-marks';
import type { Submission } from '../model/submission';

const TRIALS_KEPT = 64;

/** Tries a reference on this machine, once for each run and language. */
export class ReferenceTrials {
  private readonly trials = new Map<string, Promise<string | undefined>>();

  constructor(private readonly grader: Grader) {}

  /** Why this machine fails the reference, if it does. */
  failureOf(key: string, exercise: Exercise, reference: Submission): Promise<string | undefined> {
    const { trials } = this;
    // One failure may be chance.
    const trial =
      trials.get(key) ??
      this.try(exercise, reference).then((failure) => failure && this.try(exercise, reference));
    trials.set(key, trial);
    for (const oldest of [...trials.keys()].slice(0, -TRIALS_KEPT)) trials.delete(oldest);
    return trial;
  }

  forget(key: string): void {
    this.trials.delete(key);
  }

  private async try(exercise: Exercise, reference: Submission): Promise<string | undefined> {
    const subject = `The ${reference.language} reference of ${exercise.id}`;
    try {
      const result = await this.grader.grade(exercise, reference);
      if (hasFullMarks(result)) return undefined;
      if (result.status === 'ungraded') return `${subject} cannot be graded here. ${result.reason}`;
      const lost = costlyCases(result).map(({ name }) => `"${name}"`);
      return `${subject} loses points here, in ${lost.join(', ') || 'compiling'}.`;
    } catch (error) {
      return `${subject} cannot be graded here. ${reasonOf(error)}`;
    }
  }
}
