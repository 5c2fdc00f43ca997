// One student's page.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import { scoreSheetOf, type ScoreRow, type ScoreSheet } from '../score-sheet';
import { caveatsOf, describeOverride, describeStudent, missingFilesNotice } from '../wording';
import { FailureList } from './failure-list';
import { Head, line, renderPage, text } from './page';
import { Sign } from './tone';

/** The result must arrive already concealed. */
export function renderFeedbackPage(result: Result, title: string): string {
  const { student, language, score, max } = result;
  const body = (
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
    </>
  );
  const heading = `${title}: feedback for ${describeStudent(student)}`;
  return [...renderPage(heading, ['feedback.css'], body)].join('');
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

function Scores({ cases, adjustments, total }: ScoreSheet): VNode {
  return (
    <table>
      <Head labels={['Case', 'Result', 'Points']} numbersFrom={2} />
      <tbody>{cases.map((row) => rowOf(row, true))}</tbody>
      <tbody class="totals">{[...adjustments, total].map((row) => rowOf(row, false))}</tbody>
    </table>
  );
}

function rowOf({ name, status, points, tone }: ScoreRow, signed: boolean): VNode {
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

function List({ heading, items }: { heading: string; items: string[] }): VNode | null {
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
