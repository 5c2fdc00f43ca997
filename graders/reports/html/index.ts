export { renderClassPage } from './class-page';
export { renderFeedbackPage } from './feedback-page';
