// Students by cases.

import type { VNode } from 'preact';
import type { CaseResult, Result } from '../../model/result';
import { shorten } from '../characters';
import { byName, remarkOn } from '../class-summary';
import { toneOf } from '../score-sheet';
import { countedCases, type CaseFigures } from '../statistics';
import { isOpen, statusInWords } from '../wording';
import { line } from './page';
import { signOf } from './tone';

/** By student id: the path of their page from the report's folder, with `/` and not yet escaped. */
export type Pages = Map<string, string>;

interface Props {
  results: Result[];
  cases: CaseFigures[];
  pages: Pages;
}

export function StudentTable({ results, cases, pages }: Props): VNode {
  const names = cases.map(({ sample }) => sample.name);
  return (
    <>
      <p class="quiet">
        Points in each case: {signOf('good')} passed, {signOf('mixed')} partly, {signOf('bad')} did
        not pass, ? not marked yet.
      </p>
      <div class="scroller" role="region" aria-label="Students by cases" tabindex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Student</th>
              <th scope="col" class="number">
                Score
              </th>
              <th scope="col">Language</th>
              <th scope="col">Remark</th>
              {names.map((name) => (
                <th scope="col" class="case" title={line(name)}>
                  <span>{line(shorten(name, 48))}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {byName(results).map((result) => (
              <Row result={result} names={names} page={pages.get(result.student.id)} />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

export function StudentLink({ page, label }: { page?: string; label: string }): VNode {
  const name = <bdi>{line(label)}</bdi>;
  if (page === undefined) return name;
  // Escaped, and with no empty step, a path can name neither a scheme nor a host.
  const steps = page.toWellFormed().split('/').filter(Boolean);
  return <a href={steps.map(encodeURIComponent).join('/')}>{name}</a>;
}

function Row({ result, names, page }: { result: Result; names: string[]; page?: string }): VNode {
  const { student, score, max, language } = result;
  const cases = new Map(countedCases(result).map((testCase) => [testCase.name, testCase]));
  const name = student.name || student.id;
  return (
    <tr>
      <th scope="row">
        <StudentLink page={page} label={name} />{' '}
        {name !== student.id && <span class="quiet">{line(student.id)}</span>}
      </th>
      <td class="number">{score === null ? 'none' : `${score} / ${max}`}</td>
      <td>{line(language ?? '')}</td>
      <td class="remark">{line(remarkOn(result))}</td>
      {names.map((each) => cellOf(cases.get(each)))}
    </tr>
  );
}

function cellOf(testCase: CaseResult | undefined): VNode {
  if (!testCase) return <td />;
  const { status, score } = testCase;
  const tone = toneOf(testCase);
  const points = isOpen(status) ? '?' : `${signOf(tone)} ${score}`.trim();
  return (
    <td class={`cell ${tone}`} title={line(statusInWords(status))}>
      {testCase.void ? 'void' : points}
    </td>
  );
}
