import type { NotebookRun } from './notebook';
import type { Result } from './result';

/** `doubt` and `not-installed` are warnings, unless verifying is strict. */
export interface Finding {
  kind: 'failure' | 'ungraded' | 'doubt' | 'not-installed';
  message: string;
}

export interface MistakeResult {
  name: string;
  about: string;
  caught: boolean;
  /** The cases that must catch it, and those of them that did not. */
  caughtBy: string[];
  missedBy: string[];
  expectedScore?: number;
  result: Result;
}

/** How an exercise fared against its own solutions. */
export interface Verification {
  exercise: string;
  references: Result[];
  starters: Result[];
  mistakes: MistakeResult[];
  /** Each notebook that has cells, against each reference. */
  notebooks: (NotebookRun & { language: string })[];
  findings: Finding[];
}
