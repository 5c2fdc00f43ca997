// The public API, which docs/reference/api.md describes and test/api/ pins. A release may add to it, and never take away.

export {
  type CaseHeading,
  type Exercise,
  type ExerciseHeading,
  listExercises,
  readExercise,
  startExercise,
} from './api/exercises';
export {
  type GradeOptions,
  type Grader,
  type GraderOptions,
  type HandInOptions,
  type KernelOptions,
  openGrader,
  type TraceOptions,
  type ProgressOptions,
  type WorkOptions,
} from './api/grader';
export {
  type Cell,
  type CodeCell,
  type Notebook,
  parseNotebook,
  type ProseCell,
  serializeNotebook,
  withGolden,
} from './api/notebooks';
export { type RenderOptions, renderResult } from './api/results';
export type { Started } from './authoring/start';
export { BUNDLED_COURSE, findCourse } from './course/course';
export { conceal } from './model/conceal';
export type { Count, Counts, Coverage, FileCoverage } from './model/coverage';
export { CourseError, type Problem, UsageError } from './model/errors';
export type {
  CellOutcome,
  CellStatus,
  Kernel,
  Reset,
  RunnableCell,
  RunOptions,
} from './model/notebook';
export { hasFullMarks } from './model/full-marks';
export type {
  CaseResult,
  CaseStatus,
  CompileError,
  Explanation,
  FaultStatus,
  Frame,
  Override,
  PartResult,
  PartStatus,
  Provenance,
  Result,
  SubmissionStatus,
  TextPlace,
  ToolFinding,
  Verdict,
} from './model/result';
export type { HandIn } from './model/hand-in';
export type { Place } from './model/place';
export type { Student } from './model/submission';
export {
  childrenAt,
  linesOf,
  type ObjectState,
  stackAt,
  type Trace,
  type TraceFrame,
  type TraceStep,
  type TraceValue,
  type TraceVariable,
} from './model/trace';
export { type NotebookPlace, placeOfNotebook } from './notebook/place';
