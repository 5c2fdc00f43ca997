import type { VNode } from 'preact';
import { type ClassCoverage, missedBy, MUCH } from '../insights/coverage';
import { Bar, Histogram } from './charts';
import type { StudentLinks } from './student-links';

const MOST_LISTED = 12;

export function CoverageSection(props: { coverage?: ClassCoverage; links: StudentLinks }): VNode {
  const { coverage, links } = props;
  if (!coverage) {
    return (
      <p class="quiet">
        Not measured. <code>katabook grade --coverage</code> shows which lines the cases reached.
      </p>
    );
  }
  const { unreached } = coverage;
  return (
    <div class="halves">
      <div>
        <Histogram {...coverage} of="Lines reached" />
      </div>
      <div>
        <h3>Full marks, with much code that no case reached</h3>
        <p class="quiet">
          At least {MUCH.percent}% of their lines, and at least {MUCH.lines}. That code is either
          needless or untested.
        </p>
        {unreached.length === 0 && <p>Nobody.</p>}
        <table class="rates">
          <tbody>
            {unreached.slice(0, MOST_LISTED).map((result) => (
              <tr>
                <th scope="row">{links.link(result.student)}</th>
                <td class="number">
                  {missedBy(result)} of {result.coverage.lines.total} lines not reached
                </td>
                <Bar share={missedBy(result) / result.coverage.lines.total} />
              </tr>
            ))}
          </tbody>
        </table>
        {unreached.length > MOST_LISTED &&
          links.some(
            unreached.map(({ student }) => student),
            'Full marks, with much unreached code',
          )}
      </div>
    </div>
  );
}
