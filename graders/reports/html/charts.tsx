// Charts are tables with a bar in each row, so that every figure is also there as text.

import type { VNode } from 'preact';
import { tagsOf } from '../score-sheet';
import type { CaseFigures, Distribution } from '../statistics';
import { line } from './page';

export function Histogram({ summary, bands }: Distribution): VNode {
  const most = Math.max(...bands.map(({ count }) => count));
  return (
    <>
      <p>{summary}.</p>
      <table class="histogram">
        <thead>
          <tr>
            <th scope="col" class="number">
              Score
            </th>
            <th scope="col" class="number">
              Students
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          {bands.toReversed().map(({ label, count }) => (
            <tr>
              <th scope="row" class="number">
                {label}
              </th>
              <td class="number">{count}</td>
              <Bar share={count / most} />
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function CaseRates({ cases }: { cases: CaseFigures[] }): VNode {
  return (
    <table class="rates">
      <thead>
        <tr>
          <th scope="col">Case</th>
          <th scope="col" class="number">
            Mean
          </th>
          <th scope="col" class="number">
            Passed
          </th>
          <td />
        </tr>
      </thead>
      <tbody>
        {cases.map(({ sample, decided, passed, mean }) => (
          <tr>
            <th scope="row">
              {line(sample.name)} <span class="quiet">{tagsOf(sample).join(', ')}</span>
            </th>
            <td class="number">
              {mean ?? '?'} / {sample.max}
            </td>
            <td class="number">
              {decided === 0 ? (
                'not marked'
              ) : (
                <>
                  {percent(passed, decided)}%{' '}
                  <span class="quiet count">
                    {passed} of {decided}
                  </span>
                </>
              )}
            </td>
            <Bar share={passed / (decided || 1)} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** 0 and 100 are kept for nobody and everybody. */
function percent(count: number, total: number): number {
  const rounded = Math.round((count * 100) / total);
  return count === 0 || count === total ? rounded : Math.min(99, Math.max(1, rounded));
}

/** The page's policy allows no style attribute, and a drawing prints where a background does not. */
function Bar({ share }: { share: number }): VNode {
  return (
    <td class="bar">
      <svg aria-hidden="true">
        <rect class="track" width="100%" height="100%" />
        <rect width={`${(share * 100).toFixed(1)}%`} height="100%" />
      </svg>
    </td>
  );
}
