// What a kind of case gets from the engine in order to run a test framework's files.

import type { Mark } from '../analysis/marks';
import type { Language } from '../languages/language';
import type { Coverage } from '../model/coverage';
import type { BinaryFile, Case, LanguageSetup, PartLimits } from '../model/exercise';
import type { CompileError, Verdict } from '../model/result';
import type { Files } from '../model/submission';

/** A test, as an agent knows it. */
export interface Test {
  file: string;
  id: string;
  /** All that a failure may say, where the test hides its errors. */
  says?: string;
}

export interface NamedTest extends Test {
  name: string;
  /** Its file switches it off. */
  disabled?: true;
  marks?: Mark[];
}

/** A test's verdict, whose trace still has the frames of every source, by `path`, and whose `score` is the test's own. */
export interface TestVerdict extends Verdict {
  skipped?: true;
  /** The class of the exception, unless it is a failed assertion. */
  exception?: string;
}

/** One build with test files in it, and its process. */
export interface SuiteRunner {
  errors(): Promise<CompileError[]>;
  /** The file's tests, or why it cannot be loaded. */
  list(file: string): Promise<NamedTest[] | TestVerdict>;
  /** With fresh state and the case's limits. The same `index` gives the same chance. */
  run(test: Test, index: number, hidden?: boolean): Promise<TestVerdict>;
  /** What the tests have reached so far, on a runner that is `measured`. */
  coverage(): Promise<Coverage>;
  close(): Promise<void>;
}

export interface RunnerOptions {
  measured?: boolean;
  /** The build holds what students must not see, so each run counts as a hidden part's. */
  secret?: boolean;
}

/** A shell command, and all that its working folder holds. */
export interface ToolJob {
  command: string;
  files: BinaryFile[];
  /** The file to read afterwards. */
  from?: string;
  /** The time that it takes is not the student's. */
  isReference: boolean;
}

export interface ToolRun {
  status: number;
  /** What the status stands for, if it is that of a crash. */
  signal?: string;
  stdout: string;
  stderr: string;
  /** The text of `from`. */
  written?: string;
  /** The limit at which it was stopped. */
  fault?: Verdict;
  cpuSeconds: number;
}

/** The suite runners of one case in one language, which are closed when the case ends. */
export interface SuiteContext {
  /** Those of the part that is running. */
  limits: PartLimits;
  exerciseId: string;
  testCase: Case;
  /** All of the exercise's. */
  cases: Case[];
  language: Language;
  setup: LanguageSetup;
  /** The exercise's files that hold a student's tests, for this case or another. */
  ownTests: string[];
  /** In a new sandbox, with the case's limits. */
  runTool(job: ToolJob): Promise<ToolRun>;
  /** One of the course's solutions, as it would be built if it were handed in. */
  assemble(files: BinaryFile[]): Promise<Files>;
  /** Some of the sources must be marked `suite`. */
  open(files: Files, options?: RunnerOptions): SuiteRunner;
  /** Tells the instructor, through `verify`, of something that planning found. */
  warn(message: string): void;
}
