export { classViewOf, renderClassPage, renderMarkingPage } from './class-page';
export { renderCoveragePage } from './coverage-page';
export { renderFeedbackPage, type ShownWork } from './student-page';
