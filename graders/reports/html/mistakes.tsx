// The class page's sections on common failures and suspect goldens.

import type { VNode } from 'preact';
import { partDetails } from '../failure-details';
import { type Insights, MOST_FAILURES } from '../insights';
import { describeSuspectGolden, describeFailure } from '../insights/findings';
import { type Cluster, describeGroup } from '../insights/outcomes';
import { counted } from '../wording';
import { Meter } from './charts';
import { Part } from './failure-list';
import { line } from './page';
import type { StudentLinks } from './student-links';

const MOST_LISTED = 8;

type Props = { links: StudentLinks } & Pick<Insights, 'suspects' | 'failures'>;

export function SuspectGoldens({ suspects, links }: Omit<Props, 'failures'>): VNode {
  return (
    <>
      <p class="quiet">
        The students who did best in everything else agree on another answer. The reference may
        share the mistake, or the statement may ask for something else. If the golden is wrong, mend
        it and grade again; if it is right, this is worth going over in class.
      </p>
      {suspects.map((suspect, i) => itemOf(suspect, links, i === 0))}
    </>
  );
}

export function Failures({ failures, links }: Omit<Props, 'suspects'>): VNode {
  return (
    <>
      <p class="quiet">
        What two or more students got wrong in the same way, largest first
        {failures.length === MOST_FAILURES && ` (the first ${MOST_FAILURES})`}. Each opens to an
        example.
      </p>
      {failures.map((cluster, i) => itemOf(cluster, links, i === 0))}
    </>
  );
}

function itemOf(
  cluster: Cluster | Insights['suspects'][number],
  links: StudentLinks,
  open: boolean,
): VNode {
  const { lead, alike } = cluster;
  const isSuspect = 'passed' in cluster;
  // Show the strongest student, who is the least likely to have other mistakes mixed in.
  const example = lead.attempts.reduce((a, b) => ((b.rest ?? 0) > (a.rest ?? 0) ? b : a));
  const students = lead.attempts.map(({ result }) => result.student);
  return (
    <details class="group" open={open}>
      <summary>
        <Meter share={lead.attempts.length / lead.of.attempts.length} />
        <span>{line(isSuspect ? describeSuspectGolden(cluster) : describeFailure(cluster))}</span>
      </summary>
      {isSuspect && (
        <p>
          Of all {lead.of.attempts.length} students, {students.length} gave this answer and{' '}
          {cluster.passed} matched the golden.
        </p>
      )}
      {links.some(students, `Those who ${describeGroup(lead)}`)}
      <p class="quiet">For example, {links.link(example.result.student)}:</p>
      <Part {...partDetails(example.part, lead.of.name)} />
      {alike.length > 0 && (
        <>
          <p class="quiet">Much the same students also:</p>
          <ul>
            {alike.slice(0, MOST_LISTED).map((group) => (
              <li>
                {line(describeGroup(group))}{' '}
                <span class="quiet">({counted(group.attempts.length, 'student')})</span>
              </li>
            ))}
            {alike.length > MOST_LISTED && <li>… and {alike.length - MOST_LISTED} more</li>}
          </ul>
        </>
      )}
    </details>
  );
}
