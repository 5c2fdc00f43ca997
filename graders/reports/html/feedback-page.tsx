// One student's page.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import { scoreSheetOf, type ScoreRow, type ScoreSheet } from '../score-sheet';
import { caveatsOf, describeOverride, describeStudent, missingFilesNotice } from '../wording';
import { FailureList } from './failure-list';
import { line, renderPage, text } from './page';
import { Sign } from './tone';

/** The result must arrive already concealed. */
export function renderFeedbackPage(result: Result, title: string): string {
  const { student, language, score, max } = result;
  return renderPage(
    `${title}: feedback for ${describeStudent(student)}`,
    'feedback.css',
    <>
      <header>
        <div>
          <h1>{line(title)}</h1>
          <p class="quiet">
            Feedback for <bdi>{line(describeStudent(student))}</bdi>
            {language && `, in ${line(language)}`}
          </p>
        </div>
        <p class="score">
          {score === null ? (
            'No score'
          ) : (
            <>
              <strong>{score}</strong> / {max}
            </>
          )}
        </p>
      </header>
      <Feedback result={result} />
    </>,
  );
}

/** The page's body. It conceals nothing, so the caller must. */
export function Feedback({ result }: { result: Result }): VNode {
  const { score, overrides, notes } = result;
  const sheet = scoreSheetOf(result);
  const caveats = [...missingFilesNotice(result), ...caveatsOf(result)].filter(Boolean);
  return (
    <>
      {caveats.length > 0 && <p class="notice prose">{caveats.map(text).join('\n')}</p>}
      {(result.earned !== null || score !== null) && <Scores {...sheet} />}
      <List heading="From your marker" items={overrides.map(describeOverride)} />
      <List heading="Notes" items={notes} />
      <FailureList result={result} />
    </>
  );
}

export function Scores({ cases, adjustments, total }: ScoreSheet): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Case</th>
          <th scope="col">Result</th>
          <th scope="col" class="number">
            Points
          </th>
        </tr>
      </thead>
      <tbody>
        {cases.map((row) => (
          <Row {...row} signed />
        ))}
      </tbody>
      <tbody class="totals">
        {[...adjustments, total].map((row) => (
          <Row {...row} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ name, status, points, tone, signed }: ScoreRow & { signed?: true }): VNode {
  return (
    <tr>
      <th scope="row">{line(name)}</th>
      <td class={`status ${tone}`}>
        {signed && <Sign tone={tone} />}
        {line(status)}
      </td>
      <td class="number">{points}</td>
    </tr>
  );
}

export function List({ heading, items }: { heading: string; items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <section>
      <h2>{heading}</h2>
      <ul>
        {items.map((item) => (
          <li class="prose">{text(item)}</li>
        ))}
      </ul>
    </section>
  );
}
