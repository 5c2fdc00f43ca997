import type { CompileError, Explanation, FaultStatus, Result } from './result';

/** Runs a notebook's cells against one piece of work, which it reads anew for each. */
export interface Kernel {
  /** Cells take turns, in the order asked. It never rejects. */
  run(cell: RunnableCell, options?: RunOptions): Promise<CellOutcome>;
  /** Interrupts the cells that are running or waiting, and forgets every variable. */
  restart(): Promise<void>;
  /** The same, for good. The grader stays open. */
  close(): Promise<void>;
}

/** As much of a cell as running it needs. */
export interface RunnableCell {
  /** The word before `kata`: `ts`, `java`, `python` or `check`. */
  fence: string;
  /** With LF between lines, and none after the last. */
  text: string;
  /** The text of the `output` fence after it. */
  golden?: string;
}

/** A cell's screen and keyboard. */
export interface RunOptions {
  /** What is printed, as it comes, and then the last expression's value. Typed lines are not echoed. */
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
  /**
   * `prompt` is the last line printed. Undefined is the end of input, which is also the default.
   * An interrupt does not wait for it.
   */
  readLine?(prompt: string): Promise<string | undefined>;
  /** Interrupts the cell. */
  signal?: AbortSignal;
}

/** `skipped` is for a cell in another language than the work's. */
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
