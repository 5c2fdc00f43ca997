import type { VNode } from 'preact';
import type { SimilarPair, Similarity } from '../../model/class';
import { pairsByGroup, shareOf } from '../insights/findings';
import { counted } from '../wording';
import { Bar } from './charts';
import { hrefTo } from './page-data';
import type { StudentLinks } from './student-links';

const MOST_PAIRS = 200;
const MOST_IN_A_GROUP = 30;

/** The pairs that the page has, which links count from 1: those of each group, then the others. */
export function shownPairsOf(similarity: Similarity): {
  inGroups: SimilarPair[][];
  others: SimilarPair[];
  more: number;
} {
  const { inGroups, others } = pairsByGroup(similarity);
  return {
    inGroups: inGroups.map((group) => group.slice(0, MOST_IN_A_GROUP)),
    others: others.slice(0, MOST_PAIRS),
    more: others.length - MOST_PAIRS,
  };
}

export function SimilarPairs({
  links,
  ...similarity
}: Similarity & { links: StudentLinks }): VNode {
  const { compared, crowds, pairs } = similarity;
  const { inGroups, others, more } = shownPairsOf(similarity);
  const numbers = new Map([...inGroups.flat(), ...others].map((pair, at) => [pair, at + 1]));
  const tableOf = (some: SimilarPair[]): VNode => (
    <table class="rates pairs">
      <tbody>
        {some.map((pair) => (
          <tr>
            {pair.sides.map((ids) => (
              <td>{links.list(links.studentsOf(ids))}</td>
            ))}
            <td class="number">{shareOf(pair)}% alike</td>
            <td class="number">
              <a class="button" href={hrefTo({ pair: `${numbers.get(pair)}` })}>
                Side by side
              </a>
            </td>
            <Bar share={pair.share} />
          </tr>
        ))}
      </tbody>
    </table>
  );
  return (
    <>
      <p class="quiet">
        Something to look at, and no proof of anything: a lecture, a tutor or an allowed partner can
        all lead to the same code. It never affects a score. Names, comments, layout and starter
        code are ignored. So is code common to the class, unless the work is nearly identical.
      </p>
      {pairs.length === 0 && <p>No pair stands out among {counted(compared, 'submission')}.</p>}
      {crowds.map((ids, index) => (
        <>
          <h3>{ids.length} students have nearly the same code</h3>
          {links.some(links.studentsOf(ids), 'Nearly the same code', MOST_IN_A_GROUP)}
          {tableOf(inGroups[index]!)}
        </>
      ))}
      {crowds.length > 0 && others.length > 0 && <h3>Other pairs</h3>}
      {others.length > 0 && tableOf(others)}
      {more > 0 && <p>… and {counted(more, 'more pair')}, no more alike than these.</p>}
    </>
  );
}
