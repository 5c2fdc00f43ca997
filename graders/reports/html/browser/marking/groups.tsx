// Marking alike work once: the groups that a student is in, and the members of the one being marked.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GroupMember, MarkGroup, Place } from '../../../../model/marking';
import { writePlace } from '../../../../model/place';
import { counted } from '../../../wording';
import { hrefTo } from '../../page-data';
import { line, text } from '../../text';
import { go } from '../address';
import type { Marking } from './commands';
import { nameOf, useAnswer } from './connection';
import { open } from './progress';
import { act } from './queue';
import { covers } from './selection';
import { membersOf } from './works';

const MOST_OFFERED = 2;
const MOST_MEMBERS = 50;

/** The student's groups, with those at the cursor first. */
export function groupsAt(all: MarkGroup[], student: string, cursor?: Place): MarkGroup[] {
  const isHere = ({ members }: MarkGroup): number =>
    Number(!!cursor && covers(members.find((each) => each.student === student)?.place, cursor));
  return all
    .filter((group) => membersOf(group).length > 1 && membersOf(group).includes(student))
    .sort((a, b) => isHere(b) - isHere(a));
}

export function setOut(group: MarkGroup, student: string, out: boolean, shown: string): void {
  const label = `${out ? 'Take out of' : 'Put back in'} the group of ${group.title}`;
  act({ type: 'membership', group: group.id, student, out }, label);
  if (student !== shown) return;
  const members = membersOf(group);
  const next = members[members.indexOf(student) + 1] ?? members[0]!;
  open({ student: next }, { group: next === student ? undefined : group.id });
}

export function GroupOffers({ groups }: { groups: MarkGroup[] }): VNode | null {
  if (groups.length === 0) return null;
  const offerOf = (group: MarkGroup): VNode => (
    <button title={line(group.detail)} onClick={() => go({ group: group.id })}>
      <span class="tag">{membersOf(group).length}</span> {titleOf(group)}
    </button>
  );
  return (
    <div class="group-offers">
      <h4>
        Mark alike work once <kbd>g</kbd>
      </h4>
      {groups.slice(0, MOST_OFFERED).map(offerOf)}
      {groups.length > MOST_OFFERED && (
        <details>
          <summary class="quiet">{groups.length - MOST_OFFERED} more</summary>
          {groups.slice(MOST_OFFERED).map(offerOf)}
        </details>
      )}
    </div>
  );
}

export function titleOf({ kind, title }: MarkGroup): string {
  return line(
    kind === 'failure' ? `Fail "${title}" in the same way` : `Same structure of ${title}`,
  );
}

/** `manual` is the case that is being marked, if it is marked by hand. */
export function GroupBanner({ group, manual }: { group: MarkGroup; manual?: string }): VNode {
  return (
    <p class="banner group-banner">
      <span>
        <strong>Marks go to {counted(membersOf(group).length, 'student')}.</strong>{' '}
        {line(group.detail)}{' '}
        {manual && <span class="quiet">An item counts {line(manual)} as marked for each.</span>}
      </span>
      <button onClick={() => go({ group: undefined })}>
        Leave the group <kbd>Esc</kbd>
      </button>
    </p>
  );
}

function unindented(code: string): string {
  const spaced = code.replaceAll('\t', '    ');
  return spaced.replace(new RegExp(`^ {0,${/^ */.exec(spaced)![0].length}}`, 'gm'), '');
}

/** Each member, with the lines on which a mark would land. */
export function Members({ marking, group }: { marking: Marking; group: MarkGroup }): VNode {
  const { place, work } = marking;
  const found = useAnswer<GroupMember[]>(
    'lines',
    place && { group: group.id, student: work.row.id, place },
  );
  const [isWhole, setWhole] = useState(false);
  const all = [...membersOf(group), ...group.out];
  // Without an answer the members keep showing their whole method.
  const lines = Array.isArray(found) ? found : group.members;
  return (
    <div class="members">
      <h3>{titleOf(group)}</h3>
      {(isWhole ? all : all.slice(0, MOST_MEMBERS)).map((student) => {
        const isOut = group.out.includes(student);
        const member = isOut ? undefined : lines.find((each) => each.student === student);
        return (
          <div
            key={student}
            class={isOut ? 'member out' : 'member'}
            aria-current={student === work.row.id}
          >
            <p>
              <a href={hrefTo({ student, ...(!isOut && { group: group.id }) })}>
                <bdi>{line(nameOf(student))}</bdi>
              </a>
              <span class="quiet">
                {isOut
                  ? 'taken out'
                  : member?.place
                    ? line(writePlace(member.place))
                    : 'the whole work'}
              </span>
              <button class="plain" onClick={() => setOut(group, student, !isOut, work.row.id)}>
                {isOut ? 'Put back' : 'Take out'}
              </button>
            </p>
            {member?.excerpt && <div class="code">{text(unindented(member.excerpt))}</div>}
          </div>
        );
      })}
      {!isWhole && all.length > MOST_MEMBERS && (
        <button onClick={() => setWhole(true)}>Show all {all.length}</button>
      )}
    </div>
  );
}
