// Students by cases. browser/table.ts sorts it by each cell's `data-key`, and filters it.

import type { VNode } from 'preact';
import { percentOf } from '../../model/coverage';
import type { CaseResult, Result } from '../../model/result';
import { isOpen } from '../../model/scoring';
import { shorten } from '../characters';
import { remarkOn } from '../class-summary';
import { toneOf } from '../score-sheet';
import { countedCases, type CaseFigures } from '../statistics';
import { statusInWords } from '../wording';
import { line } from './page';
import type { StudentLinks } from './student-links';
import { SIGNS } from './tone';

type Props = { links: StudentLinks; cases: CaseFigures[] };

export function StudentTable({ links, cases }: Props): VNode {
  const names = cases.map(({ sample }) => sample.name);
  const isMeasured = links.results.some(({ coverage }) => coverage);
  const heads = ['Student', 'Score', ...(isMeasured ? ['Lines'] : []), 'Language', 'Remark'];
  return (
    <>
      <Filters names={names} firstColumn={heads.length} />
      <p class="quiet">
        Points in each case: {SIGNS.good} passed, {SIGNS.mixed} partly, {SIGNS.bad} did not pass, ?
        not marked yet. A heading sorts, and a name opens the feedback and source.
      </p>
      <div class="scroller" role="region" aria-label="Students by cases" tabindex={0}>
        <table id="roster" class="capped">
          <thead>
            <tr>
              {heads.map((head, i) => (
                <th
                  scope="col"
                  class={['Score', 'Lines'].includes(head) ? 'number' : undefined}
                  aria-sort={i === 0 ? 'ascending' : undefined}
                >
                  <button>{head}</button>
                </th>
              ))}
              {names.map((name) => (
                <th scope="col" class="case" title={line(name)}>
                  <button>
                    <span>{line(shorten(name, 48))}</span>
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{links.results.map((result) => rowOf(result, names, links, isMeasured))}</tbody>
        </table>
      </div>
      <button id="show-all" hidden />
    </>
  );
}

function Filters({ names, firstColumn }: { names: string[]; firstColumn: number }): VNode {
  return (
    <p class="filters">
      <label for="search">Find</label>
      <input
        id="search"
        type="search"
        placeholder="Name, id, language, remark"
        autocomplete="off"
      />
      <label for="choice">Show</label>
      <select id="choice" autocomplete="off">
        <option value="all">Everyone</option>
        <option value="full">Full marks</option>
        <option value="short">Below full marks</option>
        <option value="none">No score</option>
        <optgroup label="Did not pass">
          {names.map((name, i) => (
            <option value={firstColumn + i}>{line(shorten(name, 48))}</option>
          ))}
        </optgroup>
      </select>
      <output id="shown" class="quiet" />
    </p>
  );
}

function rowOf(result: Result, names: string[], links: StudentLinks, isMeasured: boolean): VNode {
  const { student, score, max, language, coverage } = result;
  const cases = new Map(countedCases(result).map((testCase) => [testCase.name, testCase]));
  const name = student.name || student.id;
  const reached = coverage && percentOf(coverage.lines);
  const standing = score === null ? 'none' : score >= max ? 'full' : 'short';
  return (
    <tr data-row={links.indexOf(student.id)} data-standing={standing}>
      <th scope="row">
        {links.link(student, name)}{' '}
        {name !== student.id && <span class="quiet">{line(student.id)}</span>}
      </th>
      <td class="number" data-key={score === null ? undefined : score / (max || 1)}>
        {score === null ? 'none' : `${score} / ${max}`}
      </td>
      {isMeasured && (
        <td class="number" data-key={reached}>
          {reached !== undefined && `${reached}%`}
        </td>
      )}
      <td class="words">{line(language ?? '')}</td>
      <td class="words remark">{line(remarkOn(result))}</td>
      {names.map((each) => cellOf(cases.get(each)))}
    </tr>
  );
}

function cellOf(testCase: CaseResult | undefined): VNode {
  if (!testCase) return <td />;
  const { status, score } = testCase;
  const tone = toneOf(testCase);
  const points = isOpen(status) ? '?' : `${SIGNS[tone]} ${score}`.trim();
  // A pass sorts above a failure even in a case without points.
  const key = isOpen(status) ? undefined : Math.round(score * 100) * 2 + Number(tone === 'good');
  return (
    <td class={`cell ${tone}`} data-key={key} title={line(statusInWords(status))}>
      {testCase.void ? 'void' : points}
    </td>
  );
}
