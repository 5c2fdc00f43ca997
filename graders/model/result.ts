import type { Coverage } from './coverage';
import type { Place } from './place';
import type { Student } from './submission';

/** The ways that student code can be stopped short of an answer. */
export type FaultStatus =
  | 'error'
  | 'exited'
  | 'timeout'
  | 'memory'
  | 'output-limit'
  | 'limit'
  | 'not-compiled'
  | 'not-found';

/** Later releases may add values to this and to the other status types. */
export type PartStatus = 'passed' | 'failed' | FaultStatus | 'blocked' | 'pending' | 'withheld';
/** `partial` if it earned some of its points, else its first failing part's status. */
export type CaseStatus = PartStatus | 'partial';
/** Only `graded` has a score. */
export type SubmissionStatus = 'graded' | 'incomplete' | 'ungraded' | 'missing';

/** A place in a student's file. Lines and columns count from 1. */
export interface Frame {
  file: string;
  /** In a Jupyter notebook, counting cells of every type. `line` then counts within the cell. */
  cell?: number;
  line: number;
  column?: number;
  /** The function or method. */
  name?: string;
  /** How many times the frame stood in the trace, when more than once. */
  repeats?: number;
}

/** A place in the `expected` or `actual` of a part, which may be excerpts of longer texts. */
export interface TextPlace {
  /** The line of the whole text on which the excerpt starts, from 1. */
  firstLine: number;
  /** UTF-16 offset into the excerpt. */
  offset: number;
  cutBefore?: true;
  cutAfter?: true;
}

/** Why a part did not pass. Every text in it is untrusted: reports must escape it. */
export interface Explanation {
  /** A sentence or two for a beginner. */
  message?: string;
  /** The statements that led up to `call`, in the student's language. */
  steps?: string[];
  /** What was run, in the student's language. */
  call?: string;
  /** What was typed. */
  input?: string;
  expected?: string;
  actual?: string;
  /** Where the two first differ. Present when they are texts, absent when they show values. */
  difference?: { expected: TextPlace; actual: TextPlace };
  /** What the code printed during the part, on both streams. A long text keeps its start and its end. */
  printed?: string;
  /** The student's frames, innermost first. */
  trace?: Frame[];
  /** In the order of files and lines. */
  findings?: ToolFinding[];
}

/** A linter's comment on a line of a student's file. It has no place where the linter gave none. */
export interface ToolFinding extends Partial<Pick<Frame, 'file' | 'cell' | 'line' | 'column'>> {
  /** The linter's name for the check. */
  rule?: string;
  message: string;
}

/** How something ended, and why. */
export interface Verdict extends Explanation {
  status: PartStatus;
  /** A partial score, for a part that failed: out of its `weight`, or of 1 where it has none. */
  score?: number;
  /** What a test awarded beyond its `weight`, or took off below 0, in the units of weights. */
  adjustment?: number;
}

/** One run, row or test of a case. */
export interface PartResult extends Verdict {
  name: string;
  /** For a row that is named by its call and did not pass: the name in the student's language, where that differs. */
  spelled?: string;
  /** Shown, but it earns and costs nothing. */
  scored?: false;
  /** A hidden row or test of a visible case. */
  hidden?: true;
  /**
   * `among` parts divide `points` equally. Parts with no share divide the rest of the case's
   * points.
   */
  share?: { points: number; among: number };
  /** Parts with no share divide their points in proportion to this. Above 0, and 1 by default. */
  weight?: number;
  /** In place of a weight, the named points that it must pass for. Each name has the weight 1. */
  toward?: string[];
  /** The points that each of its `findings` costs. */
  each?: number;
}

/** One line of the rubric. */
export interface CaseResult {
  name: string;
  status: CaseStatus;
  /** Negative when a penalty was taken. */
  score: number;
  max: number;
  hidden: boolean;
  /** `max` is outside the exercise's maximum. */
  extra?: true;
  /** Counted in neither the score nor the maximum. */
  void?: true;
  /** What was taken off because the case failed. It is part of `score`. */
  penalty?: number;
  hint?: string;
  /** A suggestion: the methods that its failing visible parts run and passing ones seldom do, likeliest first. */
  suspects?: Frame[];
  parts: PartResult[];
}

/** What the compiler said of a place in a student's file. */
export interface CompileError extends Frame {
  message: string;
  /** The text of that line. */
  source?: string;
}

/** A person's decision that changed or annotated a result. */
export interface Override {
  /** Absent when it concerns the total. */
  case?: string;
  points?: number;
  /** What the marker gave, and out of what, where `points` is scaled to a maximum that has changed. */
  marked?: { points: number; max: number };
  /** The points that it replaced. */
  was?: number;
  /** `points` is what the case's items come to. Each of them is an override of its own. */
  tallied?: true;
  /** An item of the rubric, and what the rubric says with it. */
  item?: string;
  says?: string;
  /** What the item adds or takes off. Absent where it does not count, as past its `most`. */
  worth?: number;
  /** Points added to what was found, or taken off. */
  adjust?: number;
  /** Markers disagree on the case, so it has no score. */
  disputed?: true;
  /** The lines of this submission that the item or comment is about, and the first few of them. */
  place?: Place;
  code?: string;
  /** Where the marker put it, if that is not `place`, as in an earlier submission. */
  madeAt?: Place;
  /** It was made on an earlier submission, and a marker has looked at this one too. */
  confirmed?: true;
  due?: string;
  comment?: string;
  by?: string;
  /** Not set by a marker: an earlier, higher score that `--never-lower` kept. */
  kept?: true;
  /** The hash of the submission that it was made on. */
  submission?: string;
}

/** What a result came from. */
export interface Provenance {
  katabook: string;
  runtime: string | null;
  /** The versions of the packages that the exercise names. Its hash covers those that they need. */
  packages?: Record<string, string>;
  /** Content hashes. */
  exercise: string;
  submission: string | null;
}

/** One submission's grade, as `--json` prints it and `results.json` holds it. */
export interface Result {
  format: 1;
  exercise: string;
  student: Student;
  language: string | null;
  status: SubmissionStatus;
  /** Why it is not `graded`. */
  reason: string | null;
  /** Before lateness. Null unless `graded` or `incomplete`. */
  earned: number | null;
  /** `days` is null when the LMS says only that it was late. */
  late: { days: number | null; penalty: number } | null;
  /** Null unless `graded`. */
  score: number | null;
  max: number;
  cases: CaseResult[];
  compileErrors: CompileError[];
  /** What the exercise takes off for code that does not compile. It is part of `earned`. */
  compilePenalty?: number;
  /** The exercise's `files` that were not handed in. Absent where there are none. */
  missingFiles?: string[];
  /** The supplied files of which a changed copy was handed in, and not used. Absent where there are none. */
  editedFiles?: string[];
  /** What the code imports that the exercise does not have. Absent where there is nothing. */
  missingPackages?: string[];
  notes: string[];
  /** `bubblewrap`, `sandbox-exec` or `none`; null when nothing was run. */
  sandbox: string | null;
  /** Only where it was asked for and could be measured. */
  coverage?: Coverage;
  overrides: Override[];
  provenance: Provenance;
}
