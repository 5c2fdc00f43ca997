export { renderExercism } from './exercism';
export { renderMarkdown } from './markdown';
export { renderPrairieLearn } from './prairielearn';
