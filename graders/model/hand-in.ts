import type { Result } from './result';

/** What handing in did. Paths of files are as in the zip. */
export interface HandIn {
  format: 1;
  /** The zip's absolute path. */
  out: string;
  /** False if the check was cancelled. */
  written: boolean;
  files: string[];
  /** The exercise's `files` that the work lacks. */
  missing: string[];
  /** The work's files that grading does not read. */
  leftOut: string[];
  /** The check, as a student may see it. */
  result: Result;
}
