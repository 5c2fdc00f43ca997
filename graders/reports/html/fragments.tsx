// Pieces of the feedback page, for an editor to draw under a cell with the same style sheets.

import { renderToString } from 'preact-render-to-string';
import type { Explanation, Result } from '../../model/result';
import { detailsOf } from '../failure-details';
import { scoreSheetOf } from '../score-sheet';
import { caveatsOf, missingFilesNotice } from '../wording';
import { FailureList, Part, Title } from './failure-list';
import { List, Scores } from './feedback-page';
import { text } from './page';

/** The scored table and what went wrong. The result must arrive already concealed. */
export function renderResultHtml(result: Result): string {
  const caveats = caveatsOf(result).filter(Boolean);
  return renderToString(
    <>
      {missingFilesNotice(result).map((notice) => (
        <p class="notice prose">{text(notice)}</p>
      ))}
      {result.earned !== null && <Scores {...scoreSheetOf(result)} />}
      {caveats.length > 0 && <p class="notice prose">{caveats.map(text).join('\n')}</p>}
      <List heading="Notes" items={result.notes} />
      <FailureList result={result} />
    </>,
  );
}

/** One failure that belongs to no case. */
export function renderExplanationHtml(title: string, explanation: Explanation): string {
  return renderToString(
    <article>
      <Title title={title} />
      <Part message={explanation.message} details={detailsOf(explanation)} />
    </article>,
  );
}
