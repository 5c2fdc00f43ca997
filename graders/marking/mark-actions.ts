// What giving, editing and removing a mark change in the marker's sheet, for a student, a team or a group.
// Each action adds to the draft, and says in a few words what it did.

import type { Mark } from '../classwork/marks';
import type { MarkCells } from '../classwork/marks-files';
import { isAbout } from '../classwork/verdicts';
import { UsageError } from '../model/errors';
import { type ActionOf, isSamePlace, type MarkContent } from '../model/marking';
import { type Place, writePlace } from '../model/place';
import { itemNamed, tally } from '../model/rubric';
import { signed } from '../reports/comments';
import { counted } from '../reports/wording';
import type { Draft } from './draft';
import { membersReached } from './group-members';
import type { Groups } from './groups';
import type { LiveClass } from './live-class';
import { idOfMark, isMine, type LiveStudent } from './live-student';
import type { View } from './state';
import { realPlace } from './student-work';

/** What an action on one student works with. `groups` is there for an action on a group. */
export interface ActionContext {
  view: View;
  draft: Draft;
  student: LiveStudent;
  groups?: Groups;
}

type StudentAndRow = [LiveStudent, MarkCells];

export async function give(
  context: ActionContext,
  { mark, group }: ActionOf<'mark'>,
): Promise<string> {
  const { view, draft, student } = context;
  const place = await realPlace(view, student, mark.place);
  if (group !== undefined) return giveToGroup(context, group, { ...mark, place });
  const isThere = (other?: Place): boolean => !!place && isSamePlace(other, place);
  for (const each of view.live.teamFor(student, mark.case)) {
    // The same item may have come to these lines from an earlier submission.
    const duplicates = await itemsLike(view.live, each, mark, isThere);
    draft.update(each, (cells) => duplicates.some((one) => one.cells === cells), { item: '' });
    draft.mark(each, { ...mark, place });
  }
  return describe(mark);
}

async function giveToGroup(context: ActionContext, id: string, mark: MarkContent): Promise<string> {
  const { view, draft, student } = context;
  const isOnLines = (mark.item ?? mark.comment ?? mark.place) !== undefined;
  const team = view.live.teamFor(student, mark.case);
  let [given, had, kept] = [0, 0, 0];
  for (const member of await membersReached(view, context.groups!, id, student, mark.place)) {
    const each = view.live.students.get(member.id)!;
    // One mistake can put a student in two groups, and must cost them once.
    const duplicates = await itemsLike(view.live, each, mark, (other) =>
      mayOverlap(other, member.place),
    );
    if (duplicates.length > 0) had++;
    else if (!team.includes(each) && wouldReplace(view.live, each, mark, id)) kept++;
    else {
      draft.mark(each, { ...mark, place: isOnLines ? member.place : undefined }, id);
      given++;
    }
  }
  const others = [
    ...(had > 0 ? [`${had} had it already`] : []),
    ...(kept > 0 ? [`${kept} kept the points that you gave before`] : []),
  ];
  const aside = others.length > 0 ? ` (${others.join(', and ')})` : '';
  return `${describe(mark)}, for ${counted(given, 'student')}${aside}`;
}

/** Whether a group's mark would take the place of what the marker gave a member apart from the group. */
function wouldReplace(
  live: LiveClass,
  member: LiveStudent,
  mark: MarkContent,
  group: string,
): boolean {
  const testCase = live.caseNamed(mark.case);
  const noItem = testCase && tally(testCase, []).points;
  return member.marks
    .filter((own) => own.case === mark.case && own.cells.group !== group)
    .filter((own) => isMine(own, member, live.sheet))
    .some(
      (own) =>
        (mark.adjust !== undefined && isAbout(own, 'adjust')) ||
        (mark.points !== undefined && isAbout(own, 'points')) ||
        (mark.item !== undefined && own.points !== undefined && own.points !== noItem),
    );
}

/** The marker's own marks with the same item, whose lines in the current work are as wanted. */
async function itemsLike(
  live: LiveClass,
  student: LiveStudent,
  { case: name, item }: MarkContent,
  isWanted: (place?: Place) => boolean,
): Promise<Mark[]> {
  const current = item && itemNamed(item, live.caseNamed(name)?.items)?.name;
  const same = student.marks.filter(
    (each) =>
      current && each.item === current && each.case === name && isMine(each, student, live.sheet),
  );
  const followed = await live.follow(student, same);
  return same.filter((each) => isWanted(followed.get(each)?.place));
}

export async function edit(
  context: ActionContext,
  { id, mark, everyMember }: ActionOf<'edit'>,
): Promise<string> {
  const { view, draft, student } = context;
  const place = await realPlace(view, student, mark.place);
  const old = ownMark(context, id);
  const isSameComment = mark.comment === view.names.hideIn(student.id, old.comment);
  const comment = isSameComment ? old.comment : mark.comment;
  const item = mark.item && itemNamed(mark.item, view.live.caseNamed(old.case)?.items)?.name;
  // Given anew, an item would remove the marker's points, and an overruled one would be in dispute again.
  const isReworded =
    item === old.item &&
    (['case', 'points', 'adjust'] as const).every((key) => mark[key] === old[key]) &&
    isSamePlace(place, await placeNow(context, old));
  const others = everyMember ? await rowsInGroup(context, old) : undefined;
  for (const [each, row] of others?.rows ?? [])
    draft.update(each, (cells) => cells === row, { comment });
  for (const [each, row] of rowsWith(context, old)) {
    if (isReworded) draft.update(each, (cells) => cells === row, { comment });
    else draft.unmark(each, (cells) => cells === row);
  }
  for (const each of isReworded ? [] : view.live.teamFor(student, mark.case))
    draft.mark(each, { ...mark, comment, place }, old.cells.group);
  return describe(mark) + (others?.summary ?? '');
}

export async function remove(
  context: ActionContext,
  { id, everyMember }: ActionOf<'remove'>,
): Promise<string> {
  const mark = ownMark(context, id);
  const others = everyMember ? await rowsInGroup(context, mark) : undefined;
  for (const [each, row] of [...(others?.rows ?? []), ...rowsWith(context, mark)])
    context.draft.unmark(each, (cells) => cells === row);
  return `Removed ${mark.item ?? 'a mark'}${others?.summary ?? ''}`;
}

/** The rows of those outside the team who got this mark through its group, and a few words on them. */
async function rowsInGroup(
  context: ActionContext,
  mark: Mark,
): Promise<{ rows: StudentAndRow[]; summary: string }> {
  const { view, draft, student, groups } = context;
  const { group: id } = mark.cells;
  const rows: StudentAndRow[] = [];
  if (!id) return { rows, summary: '' };
  const isLike = (cells: MarkCells): boolean =>
    cells.group === id && saysTheSame(cells, mark.cells);
  // The group may have the same mark in several places, of which just this one is meant.
  const hasMore = draft.rowsOf(student).filter(isLike).length > 1;
  const group = groups!.withMember(id, student);
  const now = await placeNow(context, mark);
  const members = mark.place && !now ? [] : await groups!.linesLike(group, student, now);
  const linesById = new Map(members.map(({ id, place }) => [id, place ? writePlace(place) : '']));
  const team = view.live.teamFor(student, mark.case);
  let left = 0;
  for (const other of view.live.students.values()) {
    const like = team.includes(other) ? [] : draft.rowsOf(other).filter(isLike);
    const only = like.length === 1 && !hasMore ? like[0] : undefined;
    const meant = like.find(({ line }) => line === linesById.get(other.id)) ?? only;
    if (meant) rows.push([other, meant]);
    else if (like.length > 0) left++;
  }
  return {
    rows,
    summary: `, for the group${left > 0 ? ` (${left} kept it, on other lines)` : ''}`,
  };
}

function ownMark({ student, view }: ActionContext, id: string): Mark {
  const same = student.marks.filter((each) => idOfMark(each, student) === id);
  const mark = same.find((each) => isMine(each, student, view.live.sheet));
  if (!same[0]) throw new UsageError('That mark is gone. It may have been changed in another tab.');
  if (!mark)
    throw new UsageError(
      `That mark is in ${same[0].file}, and only your own sheet is changed from here.`,
    );
  return mark;
}

/** The draft's row for a mark, for each of the team that has it. */
function rowsWith({ view, draft, student }: ActionContext, mark: Mark): StudentAndRow[] {
  const { line, submission } = mark.cells;
  const isSame = (cells: MarkCells): boolean =>
    cells.line === line && cells.submission === submission && saysTheSame(cells, mark.cells);
  return view.live.teamFor(student, mark.case).flatMap((each): StudentAndRow[] => {
    if ((mark.item ?? mark.points ?? mark.adjust) !== undefined)
      draft.takeOverCopies(each, mark.case);
    const row = draft.rowsOf(each).find(isSame);
    return row ? [[each, row]] : [];
  });
}

async function placeNow({ view, student }: ActionContext, mark: Mark): Promise<Place | undefined> {
  return (await view.live.follow(student, [mark])).get(mark)?.place;
}

/** A mark with no lines may be about any. */
function mayOverlap(one?: Place, other?: Place): boolean {
  if (!one?.line || !other?.line) return true;
  const [end, otherEnd] = [one.endLine ?? one.line, other.endLine ?? other.line];
  return (
    one.file === other.file && one.cell === other.cell && one.line <= otherEnd && other.line <= end
  );
}

function saysTheSame(one: MarkCells, other: MarkCells): boolean {
  return (['case', 'item', 'points', 'adjust', 'comment'] as const).every(
    (key) => one[key] === other[key],
  );
}

function describe({ case: name = 'the total', item, points, adjust }: MarkContent): string {
  if (item) return item;
  if (points !== undefined) return `${counted(points, 'point')} for ${name}`;
  return adjust === undefined ? 'A comment' : `${signed(adjust)} for ${name}`;
}
