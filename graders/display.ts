// The reports' wording and drawing, which the extension borrows so that it shows what the feedback
// page shows. The two ship in one file, so this is no promise, and the package does not export it.

export { messageOf } from './model/errors';
export { renderExplanationHtml, renderResultHtml } from './reports/html/fragments';
export { spellOutUnseen } from './reports/printable';
export { pointsOfCase } from './reports/score-sheet';
