import type { CaseResult, CompileError, Explanation, FaultStatus, Result } from './result';

/** Runs a notebook's cells against one submission, which it reads again before each cell. */
export interface Kernel {
  /** Cells run one at a time, in the order of the calls. It never rejects. */
  run(cell: RunnableCell, options?: RunOptions): Promise<CellOutcome>;
  /** Interrupts the cells that are running or waiting, and forgets every variable. */
  restart(): Promise<void>;
  /** As `restart`, but no cell can run afterwards. The grader stays open. */
  close(): Promise<void>;
}

/** The parts of a cell that are needed to run it. */
export interface RunnableCell {
  /** The word before `kata`: `ts`, `java`, `python` or `check`. */
  fence: string;
  /** With LF between lines, and none after the last. */
  text: string;
  /** The text of the `output` fence after it. */
  golden?: string;
}

/** A cell's output, input and interruption. */
export interface RunOptions {
  /** What is printed, as it comes, and then the last expression's value. Typed lines are not echoed. */
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
  /**
   * `prompt` is the last line printed. Undefined is the end of input, which is also the default.
   * An interrupt does not wait for it.
   */
  readLine?(prompt: string): Promise<string | undefined>;
  /** In a check cell, is given each of its cases as that ends. */
  onCase?(result: CaseResult): void;
  /** Interrupts the cell. */
  signal?: AbortSignal;
}

/** `skipped` is for a cell in another language than the work's. */
export type CellStatus = 'passed' | 'failed' | 'skipped' | 'interrupted';

/** The variables of earlier cells are gone. */
export interface Reset {
  /**
   * `changed` happens before the cell runs; the others end it. `limit` is any limit except time.
   */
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
  /**
   * The cell failed because of Katabook or the machine, or because it is unclear which files to
   * use.
   */
  ungraded?: true;
  /** A check cell's table, of the cases that it names. */
  result?: Result;
  /**
   * Errors in the student's files. Absent if the cell needed no build, in which case they are
   * unknown.
   */
  compileErrors?: CompileError[];
  reset?: Reset;
}

/** A cell's place in its notebook, with what came of it. */
export interface CellRun {
  /** Counts the cells that run, from 1. */
  number: number;
  /** The line of its opening fence. */
  fileLine: number;
  fence: string;
  outcome: CellOutcome;
}

/** A whole notebook, run from the top against one submission. */
export interface NotebookRun {
  file: string;
  cells: CellRun[];
}
