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
export { listed } from './model/listed';
export { isOpen } from './model/scoring';
export { describeSuspects } from './reports/explanation';
export { detailsOf } from './reports/failure-details';
export { groupFailures } from './reports/failures';
export { renderExplanationHtml, renderResultHtml } from './reports/html/fragments';
export { spellOutUnseen } from './reports/printable';
export { pointsOfCase } from './reports/score-sheet';
export { numberOf } from './reports/step-list';
export { counted, statusInWords } from './reports/wording';
export { isFile } from './system/files';
export { onAnnouncement } from './system/progress';
