import type { BinaryFile, TextFile } from '../../model/exercise';

/** How projects in one language are usually written, for making an exercise. Grading needs none of it. */
export interface Conventions {
  /** A program, `Adder`, that reads two numbers and prints their sum, which `add` works out. */
  sample: { path: string; reference: string; starter: string };
  roleOf(file: TextFile): Role;
  /** Where a student would keep it, without the folders that a build tool asks for. */
  placeOf(file: TextFile): string;
  /** About how many tests a file holds, from its text. */
  countTests(text: string): number;
  /** What a file that is no source is to the code, given where the solution's own files are placed. */
  libraryRole?(file: BinaryFile, solution: string[]): 'library' | 'framework' | 'built' | undefined;
  /** The packages that a build file asks for, other than test frameworks. */
  dependencies?(file: TextFile): string[];
}

export type Role =
  /** Source that can be started. */
  | 'program'
  | 'source'
  /** It must be there, but holds no work, like an empty `__init__.py`. */
  | 'marker'
  | 'test'
  /** For the tests that name it. */
  | 'test-helper'
  /** For every test, though none names it. */
  | 'test-setup'
  /** For a build tool. */
  | 'tooling';

export const IN_TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__)\//i;

export const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
