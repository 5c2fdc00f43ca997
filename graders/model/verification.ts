import type { NotebookRun } from './notebook';
import type { Result } from './result';

/** `doubt` and `not-installed` are warnings, unless verifying is strict. */
export interface VerificationFinding {
  kind: 'failure' | 'ungraded' | 'doubt' | 'not-installed';
  message: string;
}

export const failure = (message: string): VerificationFinding => ({ kind: 'failure', message });
export const ungraded = (message: string): VerificationFinding => ({ kind: 'ungraded', message });
export const doubt = (message: string): VerificationFinding => ({ kind: 'doubt', message });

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

export type MutationKind = 'operator' | 'bound' | 'condition' | 'constant' | 'statement';

/**
 * Identifies a mutant without a line number, so that edits elsewhere in the file do not affect it.
 */
export interface MutantName {
  file: string;
  /** The innermost function or class, as `Class.method`. Absent at the top of a file. */
  in?: string;
  /** The lines that it changes, before and after, with each run of blanks as one space. */
  from: string;
  to: string;
  /** Which of several such changes in that function, from 2. */
  occurrence?: number;
}

/**
 * Only `caught` counts in the cases' favour. `harmless` is a survivor that the instructor has
 * excused.
 */
export type MutantStatus = 'caught' | 'survived' | 'harmless' | 'not-compiled' | 'ungraded';

/** A reference with one small bug planted in it, and what became of it. */
export interface MutantResult extends MutantName {
  kind: MutationKind;
  /** In a Jupyter notebook. `line` then counts within the cell. */
  cell?: number;
  line: number;
  /** A unified diff against the reference. */
  diff: string;
  status: MutantStatus;
  /** One case that catches it. Others may too. */
  caughtBy?: string;
  /** Why it is harmless or ungraded. */
  reason?: string;
}

export interface MutationRun {
  language: string;
  mutants: MutantResult[];
}

/** The results of grading an exercise's own references, starters and known mistakes. */
export interface Verification {
  exercise: string;
  references: Result[];
  starters: Result[];
  mistakes: MistakeResult[];
  /** Each notebook that has cells, against each reference. */
  notebooks: (NotebookRun & { language: string })[];
  /** Present when bugs were planted. */
  mutation?: MutationRun[];
  findings: VerificationFinding[];
}
