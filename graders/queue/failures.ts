import { CourseError, GraderFault, reasonOf } from '../model/errors';
import type { JobFailure, JobReply } from './jobs';

export function failureOf(error: unknown): JobFailure {
  if (error instanceof CourseError) return { problems: error.problems };
  return { reason: reasonOf(error) };
}

/** The reason, if the reply leaves a submission ungraded. */
export function faultIn(reply: JobReply): string | undefined {
  const { failure } = ('value' in reply ? Object(reply.value) : reply) as {
    failure?: JobFailure;
  };
  return failure && 'reason' in failure ? failure.reason : undefined;
}

export function errorOf(failure: JobFailure): Error {
  return 'problems' in failure
    ? new CourseError(failure.problems)
    : new GraderFault(failure.reason);
}
