// What each of a marker's actions on students changes in their sheet.

import { linesAt } from '../classwork/follow-lines';
import { decides, type Mark } from '../classwork/marks';
import type { MarkCells } from '../classwork/marks-files';
import { followMarks } from '../classwork/overrides';
import { UsageError } from '../model/errors';
import type { BinaryFile } from '../model/exercise';
import type { Action, MarkContent } from '../model/marking';
import { type Place, writePlace } from '../model/place';
import { itemNamed } from '../model/rubric';
import { signed } from '../reports/comments';
import { counted } from '../reports/wording';
import type { Draft } from './draft';
import type { AlikeGroup, Groups } from './groups';
import type { LiveStudent } from './live-class';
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

  private async mark({ mark, group: id }: Of<'mark'>): Promise<string> {
    const { view, draft, student } = this;
    const place = await realPlace(view, student, mark.place);
    if (id === undefined) {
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
    const group = groupWith(id, student, this.groups!);
    const isOnLines = (mark.item ?? mark.comment ?? place) !== undefined;
    const members = (await this.groups!.linesLike(group, student, place)).filter(
      (member) => !isOut(view.live.students.get(member.id)!, id),
    );
    let count = 0;
    for (const member of members) {
      const each = view.live.students.get(member.id)!;
      // One mistake can put a student in two groups, and must cost them once.
      const twins = await this.itemsLike(each, mark, (other) => mayOverlap(other, member.place));
      if (twins.length > 0) continue;
      draft.mark(each, { ...mark, place: isOnLines ? member.place : undefined }, id);
      count++;
    }
    const had = members.length > count ? ` (${members.length - count} had it already)` : '';
    return `${describe(mark)}, for ${counted(count, 'student')}${had}`;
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
    const old = this.removeOwn(id);
    const isSameComment = mark.comment === view.names.hideIn(student.id, old.comment);
    const comment = isSameComment ? old.comment : mark.comment;
    for (const each of this.teamFor(mark.case))
      draft.mark(each, { ...mark, comment, place }, old.group);
    const others = everyMember ? this.othersWith(old) : [];
    for (const other of others) {
      draft.change(other, (cells) => [
        isTwin(cells, old) ? { ...cells, comment: comment ?? '' } : cells,
      ]);
    }
    return `${describe(mark)}${others.length > 0 ? ', for the group' : ''}`;
  }

  private remove({ id, everyMember }: Of<'remove'>): string {
    const old = this.removeOwn(id);
    const others = everyMember ? this.othersWith(old) : [];
    for (const other of others) this.draft.unmark(other, (cells) => isTwin(cells, old));
    return `Removed ${old.item || 'a mark'}${others.length > 0 ? ', for the group' : ''}`;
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

  /** Those outside the student's team who got the same mark through its group. */
  private othersWith(mark: MarkCells): LiveStudent[] {
    const team = this.teamFor(mark.case);
    return [...this.view.live.students.values()].filter(
      (each) => !team.includes(each) && each.rows.some(({ cells }) => isTwin(cells, mark)),
    );
  }

  /** Gives the row as it was. */
  private removeOwn(id: string): MarkCells {
    const { student, draft, view } = this;
    const same = student.marks.filter((each) => idOfMark(each, student) === id);
    const mark = same.find((each) => isMine(each, student, view.live));
    if (!same[0])
      throw new UsageError('That mark is gone. It may have been changed in another tab.');
    if (!mark)
      throw new UsageError(
        `That mark is in ${same[0].file}, and only your own sheet is changed from here.`,
      );
    for (const each of this.teamFor(mark.case)) {
      if ((mark.item ?? mark.points ?? mark.adjust) !== undefined)
        draft.takeOverCopies(each, mark.case);
      draft.unmark(
        each,
        (cells) =>
          cells.line === mark.cells.line &&
          cells.submission === mark.cells.submission &&
          saysTheSame(cells, mark.cells),
        1,
      );
    }
    return mark.cells;
  }
}

export function isOut({ marks }: LiveStudent, group: string): boolean {
  return marks.some(({ leaves }) => leaves === group);
}

export function groupWith(id: string, student: LiveStudent, groups: Groups): AlikeGroup {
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
  const lines = linesAt(shown, file);
  const isThere = line
    ? lines[0]?.line === line && lines.at(-1)!.line === endLine
    : !cell || lines.length > 0;
  if (!isThere) throw new UsageError(`Their work has no ${writePlace(shown)}. Reload the page.`);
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

function isTwin(one: MarkCells, other: MarkCells): boolean {
  return !!one.group && one.group === other.group && saysTheSame(one, other);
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
