import type { CompileError, Explanation, FaultStatus, Result } from './result';

export type CellStatus = 'passed' | 'failed' | 'skipped' | 'interrupted';

/** The variables of earlier cells are gone. */
export interface Reset {
  /** `changed` happens before the cell runs, and the others end it. `limit` is any but time. */
  cause: 'changed' | 'timeout' | 'limit' | 'crash' | 'interrupt';
  /** Whole sentences, to be shown as they are. */
  message: string;
}

/** What came of running one cell. Every text in it is untrusted. */
export interface CellOutcome {
  status: CellStatus;
  /** Standard output, ending with the last expression's value. A golden is compared with this. */
  output: string;
  errorOutput: string;
  /** Why it did not pass. Its `trace` has the student's frames, with paths from the work's folder. */
  explanation?: Explanation;
  /** How the code was stopped, where it was. */
  fault?: FaultStatus;
  /** The line of the cell's own text at which it failed, from 1. */
  line?: number;
  /** It failed by a fault of ours or the machine's, or by doubt about the files. */
  ungraded?: true;
  /** A check cell's table, of the cases that it names. */
  result?: Result;
  /** In the student's files. Absent when the cell needed no build, which says nothing about them. */
  compileErrors?: CompileError[];
  reset?: Reset;
}

/** A cell's place in its notebook, with what came of it. */
export interface CellRun {
  /** Counts the cells that run, from 1. */
  number: number;
  /** Of its opening fence. */
  fileLine: number;
  fence: string;
  outcome: CellOutcome;
}

/** A whole notebook, run from the top against one piece of work. */
export interface NotebookRun {
  file: string;
  cells: CellRun[];
}
