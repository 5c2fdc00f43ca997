// What a marker decides about a student apart from marks. Each adds to the draft, and says what it did.

import { UsageError } from '../model/errors';
import type { ActionOf } from '../model/marking';
import type { ActionContext } from './mark-actions';
import { realFile } from './student-work';

export function membership(
  { view, draft, student, groups }: ActionContext,
  { group, out }: ActionOf<'membership'>,
): string {
  groups!.withMember(group, student);
  const review = `not in group ${group}`;
  const other = student.marks.find(
    ({ leaves, file }) => leaves === group && file !== view.live.sheet.file,
  );
  if (other && !out)
    throw new UsageError(`${other.by ?? other.file} took them out, and can put them back.`);
  for (const each of view.live.teamOf(student)) {
    draft.update(each, (cells) => cells.review === review, { review: '' });
    if (!out) continue;
    draft.unmark(each, (cells) => cells.group === group);
    draft.record(each, { review });
  }
  return out ? 'Taken out of the group' : 'Put back in the group';
}

export function settle(
  { view, draft, student }: ActionContext,
  { case: name, side }: ActionOf<'settle'>,
): string {
  let kept: string | undefined;
  for (const each of view.live.teamFor(student, name)) {
    const rulings = each.rulings.filter((ruling) => ruling.case === name);
    const { disputed } =
      rulings.find((ruling) => ruling.disputed.some(({ id }) => id === side)) ?? {};
    const winner = disputed?.find(({ id }) => id === side);
    if (!winner && each === student)
      throw new UsageError('These marks have changed since. Look at them again.');
    if (!winner) continue;
    kept ??= winner.marks[0].by ?? winner.marks[0].file;
    const losers = disputed!.filter(({ says }) => says !== winner.says);
    draft.overrule(each, name, [...rulings.flatMap(({ overruled }) => overruled), ...losers]);
  }
  return `Kept the marks of ${kept}`;
}

export function confirm(
  { view, draft, student }: ActionContext,
  { case: name }: ActionOf<'confirm'>,
): string {
  for (const each of view.live.teamFor(student, name))
    draft.record(each, { case: name, review: 'confirms' });
  return `Confirmed ${name ?? 'the total'}`;
}

export async function choose(
  { view, draft, student }: ActionContext,
  { file, language }: ActionOf<'choose'>,
): Promise<string> {
  if (!file && !language) throw new UsageError('Choose a file or a language.');
  const chosen = file && `${file.name}=${(await realFile(view, student, file.path)).path}`;
  for (const each of view.live.teamOf(student))
    draft.record(each, { file: chosen, language, submission: '' });
  return `Chose ${[file?.path, language].filter(Boolean).join(' and ')}, for the next "katabook grade"`;
}
