import { CourseError, GraderFault, reasonOf } from '../model/errors';
import type { Failure } from './jobs';

export function failureOf(error: unknown): Failure {
  if (error instanceof CourseError) return { problems: error.problems };
  return { reason: reasonOf(error) };
}

export function errorOf(failure: Failure): Error {
  return 'problems' in failure
    ? new CourseError(failure.problems)
    : new GraderFault(failure.reason);
}
