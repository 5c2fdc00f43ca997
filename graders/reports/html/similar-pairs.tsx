import type { VNode } from 'preact';
import type { Similarity } from '../../model/class';
import { shareOf } from '../insights/findings';
import { counted } from '../wording';
import { Bar } from './charts';
import type { StudentLinks } from './student-links';

export const MOST_PAIRS = 200;

export function SimilarPairs({
  compared,
  pairs,
  crowds,
  links,
}: Similarity & { links: StudentLinks }): VNode {
  return (
    <>
      <p class="quiet">
        Something to look at, and no proof of anything: a lecture, a tutor or an allowed partner can
        all lead to the same code. It never affects a score. Names, comments, layout, starter code
        and code common to the class are ignored.
      </p>
      {pairs.length === 0 ? (
        <p>No pair stands out among {counted(compared, 'submission')}.</p>
      ) : (
        <table class="rates pairs">
          <tbody>
            {pairs.slice(0, MOST_PAIRS).map((pair, index) => (
              <tr>
                {pair.sides.map((ids) => (
                  <td>{links.list(links.studentsOf(ids))}</td>
                ))}
                <td class="number">{shareOf(pair)}% alike</td>
                <td class="number">
                  <button data-pair={index}>Side by side</button>
                </td>
                <Bar share={pair.share} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pairs.length > MOST_PAIRS && (
        <p>… and {counted(pairs.length - MOST_PAIRS, 'more pair')}, no more alike than these.</p>
      )}
      {crowds.map((ids) => (
        <>
          <p>
            {ids.length} students have the same code throughout. So many make it common to the
            class, and they are not listed as pairs.
          </p>
          {links.some(links.studentsOf(ids), `The ${ids.length} with the same code`)}
        </>
      ))}
    </>
  );
}
