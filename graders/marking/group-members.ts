// The members of each group that this marker's marks go to: those in their share who were not taken out.

import type { Grouping, GroupMember, Place } from '../model/marking';
import type { Groups, Member } from './groups';
import type { LiveStudent } from './live-student';
import { markerFinder } from './shares';
import type { View } from './state';

export function groupingOf(view: View, { all, order }: Groups): Grouping {
  const { names } = view;
  const isOwn = isInShare(view);
  const groups = all.flatMap(({ members: everyone, title, detail, ...group }) => {
    const members = everyone.filter(({ id }) => isOwn(id));
    if (members.length < 2) return [];
    const out = members.filter((each) => isOut(view, each, group.id));
    return {
      ...group,
      ...members.reduce((texts, { id }) => names.hideIn(id, texts), { title, detail }),
      members: members.filter((each) => !out.includes(each)).map((each) => shownMember(each, view)),
      out: out.map(({ id }) => names.idOf(id)),
    };
  });
  return { groups, order: order.map((id) => names.idOf(id)) };
}

/** The members that a mark on one student's lines goes to, each with their own lines. */
export async function membersReached(
  view: View,
  groups: Groups,
  id: string,
  student: LiveStudent,
  place?: Place,
): Promise<Member[]> {
  const members = await groups.linesLike(groups.withMember(id, student), student, place);
  const isOwn = isInShare(view);
  return members.filter((each) => isOwn(each.id) && !isOut(view, each, id));
}

export function shownMember({ id, place, excerpt }: Member, { names }: View): GroupMember {
  return { student: names.idOf(id), ...names.hideIn(id, { place, excerpt }) };
}

function isOut({ live }: View, { id }: Member, group: string): boolean {
  return live.students.get(id)!.marks.some(({ leaves }) => leaves === group);
}

function isInShare({ live, shares }: View): (id: string) => boolean {
  const hasShare = shares.some(({ marker }) => marker === live.by);
  const markerOf = markerFinder(shares);
  return (id) => !hasShare || markerOf(id) === live.by;
}
