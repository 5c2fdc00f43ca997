// One student's case as it is being marked, and what a marker can do to it.

import type { MarkContent, MarkGroup, MarkingCase, Place } from '../../../../model/marking';
import { isSamePlace, type StudentWork } from '../../../../model/marking';
import { act, type Mark, hint, takeBack } from './queue';

export interface Marking {
  work: StudentWork;
  /** Of every case, with those that are on their way. */
  marks: Mark[];
  /** Absent for the total. */
  testCase?: MarkingCase;
  /** The chosen lines. */
  place?: Place;
  /** Set while marks go to all its members. */
  group?: MarkGroup;
}

export function marksInCase({ marks, testCase }: Marking): Mark[] {
  return marks.filter((mark) => mark.case === testCase?.name);
}

export function give({ work, testCase, group }: Marking, content: MarkContent): void {
  const mark = { case: testCase?.name, ...content };
  act({ type: 'mark', student: work.row.id, mark, group: group?.id }, describe(mark));
}

/** Whether the mark was given to the group that is being marked. */
function isOfGroup({ group }: Marking, mark: Mark): boolean {
  return !!group && mark.group === group.id;
}

export function remove(marking: Marking, mark: Mark): void {
  if (mark.pending) return void takeBack('undo', mark.id);
  const everyMember = isOfGroup(marking, mark);
  act(
    { type: 'remove', student: marking.work.row.id, id: mark.id, everyMember },
    `Remove ${describe(mark)}`,
  );
}

export function reword(marking: Marking, old: Mark, comment: string): void {
  const { case: name, item, points, adjust, place } = old;
  const mark = { case: name, item, points, adjust, place, comment: comment || undefined };
  if ((item ?? points ?? adjust ?? mark.comment) === undefined) return remove(marking, old);
  const [student, everyMember] = [marking.work.row.id, isOfGroup(marking, old)];
  if (!old.pending)
    return act({ type: 'edit', student, id: old.id, mark, everyMember }, describe(mark));
  remove(marking, old);
  give(marking, mark);
}

/** Gives the item on the chosen lines, or takes it off them. */
export function toggleItem(marking: Marking, item: string): void {
  const given = marksInCase(marking).find(
    (mark) => mark.mine && mark.item === item && isSamePlace(mark.place, marking.place),
  );
  const isForAll = !marking.group || given?.pending || given?.group === marking.group.id;
  if (given && isForAll) remove(marking, given);
  else give(marking, { item, place: marking.place });
}

/** The points of a case in which no item applies. */
export function pointsWithoutItems({ items, points }: MarkingCase): number {
  return items.some((item) => item.points > 0) ? 0 : points;
}

export function toggleNoItem(marking: Marking): void {
  const points = pointsWithoutItems(marking.testCase!);
  const own = marksInCase(marking).filter(({ mine }) => mine);
  const given = own.find((mark) => mark.points === points);
  if (given) remove(marking, given);
  else if (own.some(({ item }) => item)) hint.set('Remove its items first, or set the points.');
  else give(marking, { points });
}

export function describe({ item, points, adjust, comment }: MarkContent): string {
  return [
    item,
    points !== undefined && `${points} points`,
    adjust !== undefined && `adjusted by ${adjust}`,
    comment && `"${comment}"`,
  ]
    .filter(Boolean)
    .join(', ');
}
