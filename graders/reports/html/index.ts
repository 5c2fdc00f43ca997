export { classViewOf, renderClassPage, renderMarkingPage } from './class-page';
export { renderFeedbackPage } from './feedback-page';
