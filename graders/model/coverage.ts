// What ran of a student's code. It comes from a run of its own, and no score depends on it.

/** How many of something ran. */
export interface Count {
  covered: number;
  total: number;
}

/** Line, branch and function coverage. */
export interface Counts {
  /** As Istanbul counts them: the lines on which a statement starts. */
  lines: Count;
  branches: Count;
  functions: Count;
}

/** One of the student's files. */
export interface FileCoverage extends Counts {
  /** The path as handed in. */
  file: string;
  /** Line numbers, ascending. A line in neither list has no statement. */
  covered: number[];
  missed: number[];
  /** Covered lines that start a branch of which only some arms ran. */
  partly: number[];
  /** In a Jupyter notebook, lines count through its cells as one text. Each cell starts after `heading`. */
  cells?: { number: number; heading: number }[];
}

/** All of the student's files together. */
export interface Coverage extends Counts {
  /** Some part was cut short, or some code could not be measured, so more might have been reached. */
  partial?: true;
  /** Hidden parts are counted in it, so it is not for the student to see. */
  hidden?: true;
  files: FileCoverage[];
}

/** Lines count from 1 and columns from 0, in the student's own text. */
export interface Span {
  start: { line: number; column: number };
  end: { line: number; column: number };
}

/** One file in Istanbul's format. The keys of each table are 0, 1, 2 and so on, with no gaps. */
export interface CoverageMap {
  path: string;
  statementMap: Record<string, Span>;
  fnMap: Record<string, { name: string; decl: Span; loc: Span; line: number }>;
  branchMap: Record<string, { type: string; loc: Span; locations: Span[]; line: number }>;
  s: Record<string, number>;
  f: Record<string, number>;
  b: Record<string, number[]>;
}

/**
 * An instrumented file, with all its counts zero. Counters are numbered from 0 across a build's
 * files in order, and within a file: statements, functions, then each branch's arms.
 */
export interface MeasuredFile {
  /** The source's `path`. */
  path: string;
  map: CoverageMap;
}

/** Undefined if there is nothing to count. Partial coverage is never rounded to 0 or 100. */
export function percentOf({ covered, total }: Count): number | undefined {
  if (total === 0) return undefined;
  return covered === 0 ? 0 : Math.max(1, Math.floor((100 * covered) / total));
}
