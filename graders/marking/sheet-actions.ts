// What each of a marker's actions on students changes in their sheet.

import { isIn } from '../classwork/follow-lines';
import { decides, type Mark } from '../classwork/marks';
import type { MarkCells } from '../classwork/marks-files';
import { followMarks } from '../classwork/overrides';
import { toCells } from '../classwork/own-sheet';
import { isAbout } from '../classwork/verdicts';
import { UsageError } from '../model/errors';
import type { BinaryFile } from '../model/exercise';
import type { Action, MarkContent } from '../model/marking';
import { type Place, writePlace } from '../model/place';
import { itemNamed, tally } from '../model/rubric';
import { signed } from '../reports/comments';
import { counted } from '../reports/wording';
import type { Draft } from './draft';
import type { AlikeGroup, Groups, Member } from './groups';
import type { LiveStudent } from './live-class';
import { markerFinder } from './shares';
import type { View } from './state';
import { idOfMark, isMine } from './student-work';

export type SheetAction = Extract<Action, { student: string }>;
type Of<Type> = Extract<SheetAction, { type: Type }>;

/** Each method adds to the draft, and says in a few words what it did. */
export class SheetActions {
  constructor(
    private readonly view: View,
    private readonly draft: Draft,
    private readonly student: LiveStudent,
    private readonly groups?: Groups,
  ) {}

  perform(action: SheetAction): string | Promise<string> {
    return this[action.type](action as never);
  }

  private async mark({ mark, group }: Of<'mark'>): Promise<string> {
    const { view, draft, student } = this;
    const place = await realPlace(view, student, mark.place);
    if (group !== undefined) return this.markGroup(group, { ...mark, place });
    const isThere = (other?: Place): boolean =>
      !!other && !!place && writePlace(other) === writePlace(place);
    for (const each of this.teamFor(mark.case)) {
      // The same item may have come to these lines from an earlier submission.
      const twins = (await this.itemsLike(each, mark, isThere)).map(({ cells }) => cells);
      draft.change(each, (cells) =>
        twins.includes(cells)
          ? [{ ...cells, item: '' }].filter((rest) => decides({ cells: rest }))
          : [cells],
      );
      draft.mark(each, { ...mark, place });
    }
    return describe(mark);
  }

  private async markGroup(id: string, mark: MarkContent): Promise<string> {
    const { view, draft, student } = this;
    const isOnLines = (mark.item ?? mark.comment ?? mark.place) !== undefined;
    const inSight = this.teamFor(mark.case);
    let [given, had, kept] = [0, 0, 0];
    for (const member of await membersReached(view, this.groups!, id, student, mark.place)) {
      const each = view.live.students.get(member.id)!;
      // One mistake can put a student in two groups, and must cost them once.
      const twins = await this.itemsLike(each, mark, (other) => mayOverlap(other, member.place));
      if (twins.length > 0) had++;
      else if (!inSight.includes(each) && this.wouldReplace(each, mark, id)) kept++;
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
  private wouldReplace(member: LiveStudent, mark: MarkContent, group: string): boolean {
    const { live } = this.view;
    const testCase = live.exercise.cases.find(({ name }) => name === mark.case);
    const noItem = testCase && tally(testCase, []).points;
    return member.marks
      .filter((own) => own.case === mark.case && own.cells.group !== group)
      .filter((own) => isMine(own, member, live))
      .some(
        (own) =>
          (mark.adjust !== undefined && isAbout(own, 'adjust')) ||
          (mark.points !== undefined && isAbout(own, 'points')) ||
          (mark.item !== undefined && own.points !== undefined && own.points !== noItem),
      );
  }

  /** The marker's own marks with the same item, whose lines in the current work are as wanted. */
  private async itemsLike(
    student: LiveStudent,
    { case: name, item }: MarkContent,
    isWanted: (place?: Place) => boolean,
  ): Promise<Mark[]> {
    const { live } = this.view;
    const { items } = live.exercise.cases.find((each) => each.name === name) ?? {};
    const same = student.marks.filter(
      (each) =>
        item &&
        each.item &&
        each.case === name &&
        itemNamed(each.item, items) === itemNamed(item, items) &&
        isMine(each, student, live),
    );
    const followed = await followMarks(same, student.enrolment, live.workOf(student));
    return same.filter((each) => isWanted(followed.get(each)?.place));
  }

  private async edit({ id, mark, everyMember }: Of<'edit'>): Promise<string> {
    const { view, draft, student } = this;
    const place = await realPlace(view, student, mark.place);
    const old = this.ownMark(id);
    const isSameComment = mark.comment === view.names.hideIn(student.id, old.comment);
    const comment = isSameComment ? old.comment : mark.comment;
    const { items } = view.live.exercise.cases.find(({ name }) => name === old.case) ?? {};
    const gistOf = (each: MarkContent, at?: Place): string =>
      JSON.stringify([
        ...[each.case, each.item && itemNamed(each.item, items)?.name],
        ...[each.points, each.adjust, at && writePlace(at)],
      ]);
    // Given anew, an item would remove the marker's points, and an overruled one would be in dispute again.
    const isReworded = gistOf(mark, place) === gistOf(old, await this.placeNow(old));
    const others = everyMember ? await this.rowsInGroup(old) : undefined;
    for (const [each, row] of others?.rows ?? [])
      draft.change(each, (cells) => [cells === row ? toCells({ ...row, comment }) : cells]);
    for (const [each, row] of this.rowsWith(old)) {
      const reworded = toCells({ ...row, comment });
      if (isReworded) draft.change(each, (cells) => [cells === row ? reworded : cells]);
      else draft.unmark(each, (cells) => cells === row);
    }
    for (const each of isReworded ? [] : this.teamFor(mark.case))
      draft.mark(each, { ...mark, comment, place }, old.cells.group);
    return describe(mark) + (others?.said ?? '');
  }

  private async remove({ id, everyMember }: Of<'remove'>): Promise<string> {
    const mark = this.ownMark(id);
    const others = everyMember ? await this.rowsInGroup(mark) : undefined;
    for (const [each, row] of [...(others?.rows ?? []), ...this.rowsWith(mark)])
      this.draft.unmark(each, (cells) => cells === row);
    return `Removed ${mark.item ?? 'a mark'}${others?.said ?? ''}`;
  }

  /** The rows of those outside the team who got this mark through its group, and a few words on them. */
  private async rowsInGroup(
    mark: Mark,
  ): Promise<{ rows: [LiveStudent, MarkCells][]; said: string }> {
    const { view, draft, student, groups } = this;
    const { group: id } = mark.cells;
    const rows: [LiveStudent, MarkCells][] = [];
    if (!id) return { rows, said: '' };
    const isLike = (cells: MarkCells): boolean =>
      cells.group === id && saysTheSame(cells, mark.cells);
    // The group may have the same mark in several places, of which just this one is meant.
    const hasMore = draft.rowsOf(student).filter(isLike).length > 1;
    const group = groupWith(id, student, groups!);
    const now = await this.placeNow(mark);
    const members = mark.place && !now ? [] : await groups!.linesLike(group, student, now);
    const landed = new Map(members.map(({ id, place }) => [id, place ? writePlace(place) : '']));
    const team = this.teamFor(mark.case);
    let left = 0;
    for (const other of view.live.students.values()) {
      const like = team.includes(other) ? [] : draft.rowsOf(other).filter(isLike);
      const only = like.length === 1 && !hasMore ? like[0] : undefined;
      const meant = like.find(({ line }) => line === landed.get(other.id)) ?? only;
      if (meant) rows.push([other, meant]);
      else if (like.length > 0) left++;
    }
    return { rows, said: `, for the group${left > 0 ? ` (${left} kept it, on other lines)` : ''}` };
  }

  private membership({ group, out }: Of<'membership'>): string {
    const { draft, student, view } = this;
    groupWith(group, student, this.groups!);
    const review = `not in group ${group}`;
    const other = student.marks.find(
      ({ leaves, file }) => leaves === group && file !== view.live.sheet.file,
    );
    if (other && !out)
      throw new UsageError(`${other.by ?? other.file} took them out, and can put them back.`);
    for (const each of view.live.teamOf(student)) {
      draft.change(each, (cells) => (cells.review === review ? [] : [cells]));
      if (!out) continue;
      draft.unmark(each, (cells) => cells.group === group);
      draft.record(each, { review });
    }
    return out ? 'Taken out of the group' : 'Put back in the group';
  }

  private settle({ case: name, side }: Of<'settle'>): string {
    let kept: string | undefined;
    for (const each of this.teamFor(name)) {
      const rulings = each.rulings.filter((ruling) => ruling.case === name);
      const { disputed } =
        rulings.find((ruling) => ruling.disputed.some(({ id }) => id === side)) ?? {};
      const winner = disputed?.find(({ id }) => id === side);
      if (!winner && each === this.student)
        throw new UsageError('These marks have changed since. Look at them again.');
      if (!winner) continue;
      kept ??= winner.marks[0].by ?? winner.marks[0].file;
      const losers = disputed!.filter(({ says }) => says !== winner.says);
      const all = [...rulings.flatMap(({ overruled }) => overruled), ...losers];
      this.draft.overrule(
        each,
        name,
        all.map(({ id }) => id),
      );
    }
    return `Kept the marks of ${kept}`;
  }

  private confirm({ case: name }: Of<'confirm'>): string {
    for (const each of this.teamFor(name))
      this.draft.record(each, { case: name, review: 'confirms' });
    return `Confirmed ${name ?? 'the total'}`;
  }

  private async choose({ file, language }: Of<'choose'>): Promise<string> {
    const { view, student, draft } = this;
    if (!file && !language) throw new UsageError('Choose a file or a language.');
    const chosen = file && `${file.name}=${(await realFile(view, student, file.path)).path}`;
    for (const each of view.live.teamOf(student))
      draft.record(each, { file: chosen, language, submission: '' });
    return `Chose ${[file?.path, language].filter(Boolean).join(' and ')}, for the next "katabook grade"`;
  }

  /** A case is marked on the work, which a team shares. The total is each student's own. */
  private teamFor(name: string | undefined): LiveStudent[] {
    return name ? this.view.live.teamOf(this.student) : [this.student];
  }

  private ownMark(id: string): Mark {
    const { student, view } = this;
    const same = student.marks.filter((each) => idOfMark(each, student) === id);
    const mark = same.find((each) => isMine(each, student, view.live));
    if (!same[0])
      throw new UsageError('That mark is gone. It may have been changed in another tab.');
    if (!mark)
      throw new UsageError(
        `That mark is in ${same[0].file}, and only your own sheet is changed from here.`,
      );
    return mark;
  }

  /** The draft's row for a mark, for each of the team that has it. */
  private rowsWith(mark: Mark): [LiveStudent, MarkCells][] {
    const { line, submission } = mark.cells;
    return this.teamFor(mark.case).flatMap((each): [LiveStudent, MarkCells][] => {
      if ((mark.item ?? mark.points ?? mark.adjust) !== undefined)
        this.draft.takeOverCopies(each, mark.case);
      const row = this.draft
        .rowsOf(each)
        .find(
          (cells) =>
            cells.line === line &&
            cells.submission === submission &&
            saysTheSame(cells, mark.cells),
        );
      return row ? [[each, row]] : [];
    });
  }

  private async placeNow(mark: Mark): Promise<Place | undefined> {
    const { student, view } = this;
    const followed = await followMarks([mark], student.enrolment, view.live.workOf(student));
    return followed.get(mark)?.place;
  }
}

export function isOut({ marks }: LiveStudent, group: string): boolean {
  return marks.some(({ leaves }) => leaves === group);
}

/** In a divided class, a marker's groups hold only their own share. */
export function isInShare({ live, shares }: View): (id: string) => boolean {
  const hasShare = shares.some(({ marker }) => marker === live.by);
  const markerOf = markerFinder(shares);
  return (id) => !hasShare || markerOf(id) === live.by;
}

/** The members that a mark on one student's lines goes to, each with their own lines. */
export async function membersReached(
  view: View,
  groups: Groups,
  id: string,
  student: LiveStudent,
  place?: Place,
): Promise<Member[]> {
  const members = await groups.linesLike(groupWith(id, student, groups), student, place);
  const isOwn = isInShare(view);
  return members.filter((each) => isOwn(each.id) && !isOut(view.live.students.get(each.id)!, id));
}

function groupWith(id: string, student: LiveStudent, groups: Groups): AlikeGroup {
  const group = groups.all.find((each) => each.id === id);
  if (group?.members.some((member) => member.id === student.id)) return group;
  throw new UsageError('They are no longer in that group, as after a regrade. Reload the page.');
}

/** A place as the page has it, under the file's real path. It refuses lines that the work lacks. */
export async function realPlace(
  view: View,
  student: LiveStudent,
  shown?: Place,
): Promise<Place | undefined> {
  if (!shown) return undefined;
  const file = await realFile(view, student, shown.file);
  const { cell, line, endLine = line } = shown;
  if (!isIn(shown, file))
    throw new UsageError(`Their work has no ${writePlace(shown)}. Reload the page.`);
  return { file: file.path, cell, line, endLine: line && endLine! > line ? endLine : undefined };
}

async function realFile(
  { live, names }: View,
  student: LiveStudent,
  path: string,
): Promise<BinaryFile> {
  const file = (await live.filesOf(student)).find(
    (each) => names.hideIn(student.id, each.path) === path,
  );
  if (!file) throw new UsageError(`Their work has no file ${path}. Reload the page.`);
  return file;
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
