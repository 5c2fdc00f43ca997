import { CourseError, GraderFault, reasonOf } from '../model/errors';
import type { Failure, Outcome } from './jobs';

export function failureOf(error: unknown): Failure {
  if (error instanceof CourseError) return { problems: error.problems };
  return { reason: reasonOf(error) };
}

/** Why it leaves a submission ungraded, if it does. */
export function faultIn(outcome: Outcome): string | undefined {
  const { failure } = ('gives' in outcome ? Object(outcome.gives) : outcome) as {
    failure?: Failure;
  };
  return failure && 'reason' in failure ? failure.reason : undefined;
}

export function errorOf(failure: Failure): Error {
  return 'problems' in failure
    ? new CourseError(failure.problems)
    : new GraderFault(failure.reason);
}
