export { classViewOf, renderClassPage, renderMarkingPage } from './class-page';
export { renderFeedbackPage, type ShownWork } from './student-page';
