// The class as the page lists it.

import { isDeepStrictEqual } from 'node:util';
import { answersIn, staleOverrides } from '../classwork/overrides';
import { fileNameOf } from '../classwork/sections';
import { describeProblem } from '../model/errors';
import { listed } from '../model/listed';
import type { CaseProgress, MarkerProgress, MarkingState, StudentRow } from '../model/marking';
import { groupBy } from '../system/group-by';
import type { LiveClass } from './live-class';
import type { LiveStudent } from './live-student';
import type { Names } from './names';
import { markerFinder, type Shares } from './shares';

const MOST_COMMENTS = 500;
const MOST_PROBLEMS = 50;

/** What a request is answered from. */
export interface View {
  live: LiveClass;
  names: Names;
  shares: Shares;
}

export function progressOf(
  { exercise }: LiveClass,
  student: LiveStudent,
): Record<string, CaseProgress> {
  const { result, rulings } = student;
  const progress = new Map<string, CaseProgress>();
  for (const { name, kind } of result.cases.length > 0 ? exercise.cases : []) {
    if (kind !== 'manual') continue;
    const ruling = rulings.find((each) => each.case === name && each.matter === 'points');
    progress.set(name, ruling?.standing.length ? 'marked' : 'unmarked');
  }
  for (const { case: name = '' } of staleOverrides(result))
    if (progress.get(name) !== 'unmarked') progress.set(name, 'changed');
  for (const { case: name = '', disputed } of rulings)
    if (disputed.length > 0) progress.set(name, 'disputed');
  return Object.fromEntries(progress);
}

export function rowsOf({ live, names, shares }: View, students: LiveStudent[]): StudentRow[] {
  const markerOf = markerFinder(shares);
  return students.map((student) => {
    const { status, score, earned, provenance } = student.result;
    const marker = provenance.submission === null ? undefined : markerOf(student.id);
    const progress = progressOf(live, student);
    return { ...names.studentOf(student.result.student), status, score, earned, progress, marker };
  });
}

export function isDone(progress: StudentRow['progress']): boolean {
  return Object.values(progress).every((each) => each === 'marked');
}

/** Where names are hidden, so is their alphabetical order. */
export function inOrder({ live, names }: View): LiveStudent[] {
  const all = [...live.students.values()];
  return names.areHidden ? all.sort((a, b) => (names.idOf(a.id) < names.idOf(b.id) ? -1 : 1)) : all;
}

export function stateOf(view: View): Omit<MarkingState, 'version' | 'outputs'> {
  const { live, names } = view;
  const all = inOrder(view);
  const students = rowsOf(view, all);
  const uses = new Map<string, number>();
  for (const { result } of all) {
    const given = result.overrides.flatMap((each) =>
      each.item ? `${each.case}\n${each.item}` : [],
    );
    for (const key of new Set(given)) uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  const cases = live.exercise.cases.map(({ name, points, kind, items = [] }) => ({
    name,
    points,
    manual: kind === 'manual',
    items: items.map((item) => ({ ...item, uses: uses.get(`${name}\n${item.name}`) ?? 0 })),
  }));

  const said = all.flatMap(({ id, marks }) =>
    marks.flatMap(({ comment, case: name }) =>
      comment ? { text: names.hideIn(id, comment), case: name } : [],
    ),
  );
  const comments = groupBy(said, ({ text }) => text)
    .map((same) => ({ ...same[0], uses: same.length }))
    .sort((a, b) => b.uses - a.uses)
    .slice(0, MOST_COMMENTS);

  return {
    by: live.by,
    sheet: live.sheet.file,
    namesHidden: names.areHidden,
    cases,
    students,
    markers: markersOf(view, all, students),
    comments,
    problems: problemsOf(view, all),
  };
}

function markersOf(
  { live, shares }: View,
  all: LiveStudent[],
  rows: StudentRow[],
): MarkerProgress[] {
  const marked = new Map<string, Set<string>>(
    [...shares.map(({ marker }) => marker), live.by].map((name) => [name, new Set()]),
  );
  for (const { id, marks } of all)
    for (const { by } of marks)
      if (by) marked.set(by, (marked.get(by) ?? new Set<string>()).add(id));
  return groupBy(marked, ([name]) => fileNameOf(name)).map((same) => {
    const [[name]] = same;
    const own = rows.filter(({ marker }) => marker === name);
    const done = own.filter(({ progress, status }) => status !== 'ungraded' && isDone(progress));
    const ids = new Set(same.flatMap(([, some]) => [...some]));
    return { name, assigned: own.length, done: done.length, marked: ids.size };
  });
}

function problemsOf({ live, names }: View, all: LiveStudent[]): string[] {
  const unread = [
    ...live.problems,
    ...all.flatMap(({ problems }) => problems.map(describeProblem)),
  ];
  const waiting = all.filter((student) => {
    const used = live.answersUsedFor(student);
    return (
      used &&
      !isDeepStrictEqual(used, answersIn(live.teamOf(student).flatMap(({ marks }) => marks)))
    );
  });
  const who = listed(waiting.map(({ result }) => names.studentOf(result.student).name));
  return [
    ...unread.slice(0, MOST_PROBLEMS).map((problem) => names.hideAllIn(problem)),
    ...(who
      ? [`Run "katabook grade" to grade the file or language that is now chosen for ${who}.`]
      : []),
  ];
}
