// Charts are tables with a bar in each row, so that every figure is also there as text.

import type { VNode } from 'preact';
import { isReversed } from '../insights/findings';
import { tagsOf } from '../score-sheet';
import type { CaseFigures, Distribution } from '../statistics';
import { Head, line } from './text';

const GOOD = 0.3;

export function Histogram({ summary, bands, of }: Distribution & { of: string }): VNode {
  const most = Math.max(...bands.map(({ count }) => count));
  return (
    <>
      <p>{summary}.</p>
      <table class="histogram">
        <Head labels={[of, 'Students', '']} numbersFrom={0} />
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
    <>
      <table class="rates">
        <Head labels={['Case', 'Mean', 'Passed', '', 'Discrimination']} numbersFrom={1} />
        <tbody>
          {cases.map(({ sample, decided, passed, mean, discrimination }) => (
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
              <Discrimination value={discrimination} students={decided} />
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        Discrimination is the correlation of a case's points with the points in all the others. From{' '}
        {GOOD} up, the case tells stronger students from weaker ones; well below 0, it favours the
        weaker. There is none (–) for fewer than five students, or where they all did the same. Work
        that does not compile and earns nothing is left out of it.
      </p>
    </>
  );
}

function Discrimination({ value, students }: { value?: number; students: number }): VNode {
  if (value === undefined) return <td class="number quiet">–</td>;
  const shown = Math.round(value * 100) / 100;
  const word = shown >= GOOD ? 'good' : isReversed(value, students) ? 'reversed' : 'weak';
  return (
    <td class="number">
      {shown.toFixed(2).replace('-', '−')}{' '}
      <span class={`count ${word === 'reversed' ? 'bad' : 'quiet'}`}>{word}</span>
    </td>
  );
}

/** A rounded percentage that is 0 only for nobody, and 100 only for everybody. */
function percent(count: number, total: number): number {
  const rounded = Math.round((count * 100) / total);
  return count === 0 || count === total ? rounded : Math.min(99, Math.max(1, rounded));
}

export function Bar({ share }: { share: number }): VNode {
  return (
    <td class="bar">
      <Meter share={share} />
    </td>
  );
}

/** A bar drawn in SVG: the page's policy forbids style attributes, and backgrounds do not print. */
export function Meter({ share }: { share: number }): VNode {
  return (
    <svg class="meter" aria-hidden="true">
      <rect class="track" width="100%" height="100%" />
      <rect width={`${(share * 100).toFixed(1)}%`} height="100%" />
    </svg>
  );
}
