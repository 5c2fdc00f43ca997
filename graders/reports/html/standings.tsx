// Who is missing, ungraded, late or lowest, for the top of the class page.

import type { VNode } from 'preact';
import type { Result } from '../../model/result';
import type { Standing } from '../class-summary';
import { counted } from '../wording';
import { hrefTo } from './page-data';
import type { StudentLinks } from './student-links';

const MOST_NAMED = 5;

export function Standings({ all, links }: { all: Standing[]; links: StudentLinks }): VNode {
  return (
    <div class="standings">
      {all.map(({ key, label, results }) => (
        <div>
          <a class={`button about-${key}`} href={hrefTo({ show: key })} title="Show in the table">
            {label} <strong>{results.length}</strong>
          </a>
          <p>
            {results.slice(0, MOST_NAMED).map((result, index) => (
              <>
                {index > 0 && '; '}
                {links.link(result.student)}
                <span class="quiet">{detailOf(key, result)}</span>
              </>
            ))}
            {results.length > MOST_NAMED && ` and ${results.length - MOST_NAMED} more`}
          </p>
        </div>
      ))}
    </div>
  );
}

function detailOf(key: Standing['key'], { late, score, earned }: Result): string {
  if (key === 'lowest') return score === null ? ` ${earned} so far` : ` ${counted(score, 'point')}`;
  return key === 'late' && late?.days ? ` ${counted(late.days, 'day')}` : '';
}
