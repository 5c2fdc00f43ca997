// What the extension uses beyond the API, so that it shows what the feedback page shows.
// This is not public API: the extension ships with its own copy of the engine.

export {
  type Survey,
  surveyWork,
  type LanguageHeading,
  languageHeadings,
  traceableCases,
} from './api/survey';
export { messageOf } from './model/errors';
export { fellShort } from './model/full-marks';
export { isOpen } from './model/scoring';
export {
  childrenAt,
  linesOf,
  stackAt,
  type Trace,
  type TraceStep,
  type TraceVariable,
} from './model/trace';
export { describeSuspects } from './reports/explanation';
export { detailsOf } from './reports/failure-details';
export { groupFailures } from './reports/failures';
export { renderExplanationHtml, renderResultHtml } from './reports/html/fragments';
export { spellOutUnseen } from './reports/printable';
export { pointsOfCase } from './reports/score-sheet';
export { counted, statusInWords } from './reports/wording';
export { onAnnouncement } from './system/progress';
