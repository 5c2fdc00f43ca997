// The public API, for programs that grade without the command line.

export { startExercise, type Started } from './authoring/start';
export { BUNDLED_COURSE, findCourse, listExercises } from './course/course';
export { readExercise } from './course/exercise';
export { readHeadings, type Heading } from './course/headings';
export { openGrader, type Grader, type GraderOptions } from './grading/public';
export { readSubmission } from './intake/folder';
export { conceal } from './model/conceal';
export { CourseError, UsageError, type Problem } from './model/errors';
export type { Exercise } from './model/exercise';
export type { CellOutcome, CellStatus, Reset } from './model/notebook';
export { hasFullMarks } from './model/outcome';
export type {
  CaseResult,
  CaseStatus,
  Frame,
  PartResult,
  PartStatus,
  Result,
  SubmissionStatus,
} from './model/result';
export type { Student, Submission } from './model/submission';
export {
  codeCells,
  parseNotebook,
  serializeNotebook,
  withGolden,
  type Cell,
  type CodeCell,
  type Notebook,
  type ProseCell,
} from './notebook/format';
export {
  openKernel,
  type Kernel,
  type KernelOptions,
  type RunnableCell,
  type RunOptions,
} from './notebook/kernel';
export { defaultWork, placeOfNotebook, type NotebookPlace } from './notebook/place';
export { renderExplanationHtml, renderResultHtml } from './reports/html/fragments';
export { spellOutUnseen } from './reports/printable';
export { pointsOfCase } from './reports/score-sheet';
export { renderResult } from './reports/terminal';
