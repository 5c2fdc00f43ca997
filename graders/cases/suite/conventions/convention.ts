import type { Mark } from '../../../analysis/marks';

/** What a test says of itself. */
export interface Terms {
  weight?: number;
  /** The named points that it must pass for, each of which is worth 1. */
  toward?: string[];
  hidden?: boolean;
  title?: string;
  /** All that a failure may say. */
  says?: string;
  /** It runs as a test does, but only to report something, so it is no part. */
  isNoTest?: boolean;
}

/** A library with which tests carry their own points. */
export interface Convention {
  /** Found in the text of a file that may use it. */
  sign: RegExp;
  /** Undefined for a test that has none of its marks. `texts` are all of the suite's files. */
  read(marks: Mark[], texts: string[]): Terms | undefined;
}
