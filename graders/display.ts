// The parts of the reports that the extension uses, so that it shows what the feedback page shows.
// This is not public API: the extension ships with its own copy of the engine.

export { messageOf } from './model/errors';
export { renderExplanationHtml, renderResultHtml } from './reports/html/fragments';
export { spellOutUnseen } from './reports/printable';
export { pointsOfCase } from './reports/score-sheet';
export { onAnnouncement } from './system/progress';
