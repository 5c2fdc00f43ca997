// The keys of the marking page.

import type { MarkGroup, Place } from '../../../../model/marking';
import { address, CLOSED, go, move } from '../address';
import type { Binding } from '../keys';
import { type Marking, marksInCase, remove, toggleItem, toggleNoItem } from './commands';
import { state } from './connection';
import { confirmMarks } from './decisions';
import { setOut } from './groups';
import { open, openCases, shareOf, type Target, TOTAL } from './progress';
import { entries, type Mark, hint, takeBack } from './queue';
import { type Editing, focusSource } from './rubric';
import { type Block, covers, firstInSight, select } from './selection';
import { grouping, membersOf } from './works';

export interface Context {
  /** Absent until the student's work has come. */
  marking?: Marking;
  blocks: Block[];
  stops: Place[];
  cursor?: Place;
  /** The places with a mark, a finding or a change. */
  noted: Place[];
  groups: MarkGroup[];
  next?: Target;
  editing?: Editing;
  edit(editing?: Editing): void;
  toggleText(): void;
}

const PAGE = 15;

export function goToNext(next: Target | undefined): void {
  if (next) return open(next);
  const row = state.value.students.find(({ id }) => id === address.value.student);
  const isLast = row && openCases(row, entries.value).length > 0;
  const where = shareOf(state.value) === state.value.students ? '' : ' in your share';
  hint.set(`${isLast ? 'Nobody else' : 'Nothing'} is left to mark${where}.`);
}

export function findStudent(): void {
  if (address.value.student !== undefined) go(CLOSED);
  queueMicrotask(() => document.getElementById('search')?.focus());
}

export function undo(which: 'undo' | 'redo'): void {
  const student = takeBack(which);
  if (student !== undefined && student !== address.value.student) open({ student });
}

export function bindingsOf(context: Context): Record<string, Binding[]> {
  return { Lines: lineKeys(context), Marks: markKeys(context), 'The class': classKeys(context) };
}

function lineKeys({ blocks, stops, cursor, noted, toggleText }: Context): Binding[] {
  const at = cursor ? stops.indexOf(cursor) : -1;
  const step = (by: number, extend = false): void => {
    const stop = cursor
      ? stops[Math.max(0, Math.min(stops.length - 1, at + by))]
      : firstInSight(blocks);
    select(stop, extend ? address.value : undefined);
  };
  const jump = (
    isWanted: (stop: Place, index: number) => boolean,
    backwards: boolean,
  ): Place | undefined => {
    const wanted = [...stops.keys()].filter((index) => isWanted(stops[index]!, index));
    const index = backwards
      ? (wanted.findLast((index) => index < at) ?? wanted.at(-1))
      : (wanted.find((index) => index > at) ?? wanted[0]);
    if (index === undefined) return undefined;
    select(stops[index]);
    return stops[index];
  };
  const jumpToFile = (backwards: boolean): void => {
    const stop = jump(({ file }, index) => file !== stops[index - 1]?.file, backwards);
    const index = [...new Set(stops.map(({ file }) => file))].indexOf(stop?.file ?? '');
    // The cursor alone would come into sight at the bottom, with the file still below it.
    document.querySelectorAll('.files .source-file')[index]?.scrollIntoView();
  };
  const startsNote = (stop: Place, index: number): boolean =>
    noted.some((place) => covers(place, stop) && !(index > 0 && covers(place, stops[index - 1]!)));
  const signOf = (key: string): number => (/Up$|^k$/i.test(key) ? -1 : 1);
  const keys: Binding[] = [
    {
      keys: ['ArrowDown', 'ArrowUp', 'j', 'k'],
      does: 'Choose a line',
      run: (key) => step(signOf(key)),
    },
    {
      keys: ['Shift+ArrowDown', 'Shift+ArrowUp', 'J', 'K'],
      shown: ['Shift+ArrowDown', 'J'],
      does: 'Choose more lines',
      run: (key) => step(signOf(key), true),
    },
    {
      keys: ['PageDown', 'PageUp'],
      shown: ['PgDn', 'PgUp'],
      does: `Move by ${PAGE} lines`,
      run: (key) => step(PAGE * signOf(key)),
    },
    {
      keys: [']', '['],
      does: 'Next or previous file',
      run: (key) => jumpToFile(key === '['),
    },
    {
      keys: ['d', 'D'],
      does: 'Next or previous mark, finding or change',
      run: (key) => void jump(startsNote, key === 'D'),
    },
    { keys: ['v'], does: 'Markdown as lines, or drawn', run: toggleText },
  ];
  return [
    ...keys.map((binding) => ({ ...binding, repeats: true })),
    { keys: ['f'], does: 'Scroll the feedback with the arrows, or stop', run: toggleSide },
  ];
}

function toggleSide(): void {
  const side = document.querySelector<HTMLElement>('.pane.side')!;
  if (side.contains(document.activeElement)) focusSource();
  else side.focus();
}

function markKeys({ marking, cursor, editing, edit }: Context): Binding[] {
  const bind = (
    keys: string[],
    does: string,
    run: (marking: Marking, key: string) => void,
    shown?: string[],
  ): Binding => ({
    ...{ keys, does, shown },
    run: (key) =>
      marking ? run(marking, key) : hint.set('That did nothing: the work has not come yet.'),
  });
  const ownAtCursor = (now: Marking): Mark | undefined =>
    (cursor ? now.marks : marksInCase(now)).findLast(
      ({ mine, place }) => mine && (cursor ? covers(place, cursor) : !place),
    );
  const focus = (id: string, typed?: string): void => {
    const input = document.getElementById(id) as HTMLInputElement | null;
    input?.focus();
    if (input && typed) input.value = typed;
    else input?.select();
  };
  const digit = (now: Marking, key: string): void => {
    const item = now.testCase?.items[Number(key) - 1];
    if (!item) hint.set(`This case has no item ${key}.`);
    else if (editing === 'which-item') edit({ item: Number(key) - 1 });
    else toggleItem(now, item.name);
  };
  const withItems = (run: (now: Marking) => void) => (now: Marking) =>
    now.testCase?.manual ? run(now) : hint.set('Only a case that is marked by hand has items.');
  return [
    bind([...'123456789'], 'Give an item, or take it off', digit, ['1', '…', '9']),
    bind(['0'], 'No item applies', withItems(toggleNoItem)),
    bind(['c'], 'Write a comment, or find an item', () => edit({ comment: undefined })),
    bind(['Enter'], 'Edit your comment here', (now) => edit({ comment: ownAtCursor(now)?.id })),
    bind(
      ['x', 'Delete', 'Backspace'],
      'Remove your mark here',
      (now) => {
        const mark = ownAtCursor(now);
        if (mark) remove(now, mark);
        else hint.set('You have no mark here.');
      },
      ['x', 'Del'],
    ),
    bind(['p'], 'Set the points', () => focus('points')),
    bind(['+', '-'], 'Adjust the points', (_, key) => focus('adjust', key)),
    bind(
      ['a'],
      'Add an item',
      withItems((now) => edit({ item: now.testCase!.items.length })),
    ),
    bind(
      ['e'],
      'Reword or reprice an item',
      withItems(() => edit('which-item')),
      ['e', '1'],
    ),
    bind(['y'], 'The marks hold for changed work', confirmMarks),
    bind(['s'], 'Settle a disagreement, or choose a file', () =>
      document.querySelector<HTMLElement>('.decision :is(button, select)')?.focus(),
    ),
    { keys: ['u', 'Ctrl+z'], does: 'Undo', run: () => undo('undo') },
    {
      keys: ['U', 'Ctrl+Shift+z', 'Ctrl+y'],
      shown: ['U', 'Ctrl+y'],
      does: 'Redo',
      run: () => undo('redo'),
    },
  ];
}

function classKeys({ marking, cursor, groups, next, editing, edit }: Context): Binding[] {
  const { group, work, testCase } = marking ?? {};
  const nextCase = (key: string): void => {
    const all = state.value.cases
      .filter(({ manual }) => key === 'T' || manual)
      .map(({ name }) => name);
    if (key === 'T') all.push(TOTAL);
    move({ case: all[(all.indexOf(testCase?.name ?? TOTAL) + 1) % all.length] });
  };
  const ownGroup = (): void => {
    if (groups.length === 0) hint.set("Nobody's work is grouped with this.");
    else go({ group: groups[groups.findIndex(({ id }) => id === group?.id) + 1]?.id });
  };
  const nextGroup = (): void => {
    const all = grouping.value?.groups ?? [];
    const at = all.findIndex(({ id }) => id === group?.id);
    const following = all.slice(at + 1).find((each) => membersOf(each).length > 1);
    if (following) open({ student: membersOf(following)[0]! }, { group: following.id });
    else hint.set('There is no further group.');
  };
  const escape = (): void => {
    if (editing) edit();
    else if (cursor) select(undefined);
    else go(group ? { group: undefined } : CLOSED);
  };
  return [
    { keys: ['n'], does: 'Next unmarked', run: () => goToNext(next) },
    { keys: ['t', 'T'], does: 'Next case marked by hand, or of any kind', run: nextCase },
    { keys: ['g'], does: "Mark this work's group, then its next", run: ownGroup },
    { keys: ['G'], does: "The class's next group", run: nextGroup },
    {
      keys: ['o'],
      does: 'Take this student out of the group',
      run: () => group && setOut(group, work!.row.id, true, work!.row.id),
    },
    { keys: ['/'], does: 'Find a student', run: findStudent },
    { keys: ['Escape'], does: 'Clear the lines, then leave the group', run: escape },
  ];
}
