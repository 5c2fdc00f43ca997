// A result as its student reads it: on their page, in the class report and in the editor.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import { scoreSheetOf, type ScoreRow, type ScoreSheet } from '../score-sheet';
import { caveatsOf, describeOverride, missingFilesNotice } from '../wording';
import { FailureList } from './failure-list';
import { Head, line, text } from './text';
import { Sign } from './tone';

/** It conceals nothing, so the caller must. */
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
