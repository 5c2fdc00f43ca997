/** A command or function was used wrongly. The message names the cause and the next step. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** One mistake in a file of the course. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
}

/** Files that an instructor wrote are broken. It carries every problem found, not just the first. */
export class CourseError extends Error {
  override name = 'CourseError';

  constructor(readonly problems: Problem[]) {
    super(problems.map(describeProblem).join('\n'));
  }
}

/** A fault of ours, of the exercise or of the machine. It leaves a submission ungraded. */
export class GraderFault extends Error {
  override name = 'GraderFault';
}

/** The machine lacks a language's runtime. The message has the line that installs it. */
export class RuntimeMissing extends GraderFault {
  override name = 'RuntimeMissing';
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The reason to show for an ungraded submission. Our error classes are worded for users; any other
 * error is a bug.
 */
export function reasonOf(error: unknown): string {
  const isOurs = [GraderFault, UsageError, CourseError].some((kind) => error instanceof kind);
  return `${isOurs ? '' : 'Katabook failed: '}${messageOf(error)}`;
}
