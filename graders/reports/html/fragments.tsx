// Pieces of the feedback page, for an editor to draw under a cell with the same style sheets.

import { renderToString } from 'preact-render-to-string';
import type { Explanation, Result } from '../../model/result';
import { detailsOf } from '../failure-details';
import { Failure } from './failure-list';
import { Feedback } from './feedback-page';

/** The scored table and what went wrong. The result must arrive already concealed. */
export function renderResultHtml(result: Result): string {
  return renderToString(<Feedback result={result} />);
}

/** One failure that belongs to no case. */
export function renderExplanationHtml(title: string, explanation: Explanation): string {
  const part = { message: explanation.message, details: detailsOf(explanation) };
  return renderToString(<Failure title={title} parts={[part]} remarks={[]} />);
}
