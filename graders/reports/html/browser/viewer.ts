// The dialog that shows one student, or one pair side by side.

import type { PairData, StudentData } from '../page-data';
import { dataOf, find, make } from './dom';
import { listingOf, type Mark, REACH_LEGEND, reachMarks } from './listing';

/** The sequence that Previous and Next step through. */
interface Steps {
  noun: string;
  count: number;
  start: number;
  go(index: number): void;
}

/** `order` has the students whom the arrows go through. */
export function openStudent(student: number, order: number[]): void {
  const all = order.includes(student) ? order : [student];
  const go = (index: number): void => showStudent(dataOf(`student-${all[index]}`));
  open({ noun: 'Student', count: all.length, start: all.indexOf(student), go });
}

export function openPair(pair: number): void {
  const { title, sides, passages } = dataOf<PairData>(`pair-${pair}`);
  const panes = ([0, 1] as const).map((side) => {
    const { name, files } = dataOf<StudentData>(`student-${sides[side]}`);
    const marks = files.map(() => new Map<number, Mark>());
    for (const [index, passage] of passages.entries()) {
      const [file, first, last] = passage[side];
      const sign = `${index + 1}`;
      const mark = { className: 'alike', tone: 'mixed', sign, meaning: `match ${sign}` };
      for (let line = first; line <= last; line++) marks[file]?.set(line, mark);
    }
    const listings = files.map((file, i) => listingOf(file, marks[i]!));
    const rowsOf = (index: number): HTMLElement[] => {
      const [file, first, last] = passages[index]?.[side] ?? [0, 1, 0];
      return listings[file]?.rows.slice(first - 1, last) ?? [];
    };
    return { pane: paneOf(name, ...listings.map(({ element }) => element)), rowsOf };
  });
  show(title, 'pair', ...panes.map(({ pane }) => pane));

  const go = (index: number): void => {
    for (const { pane, rowsOf } of panes) {
      for (const row of pane.querySelectorAll('.current')) row.classList.remove('current');
      const rows = rowsOf(index);
      for (const row of rows) row.classList.add('current');
      if (rows[0]) pane.scrollTop = rows[0].offsetTop - pane.clientHeight / 5;
    }
  };
  open({ noun: 'Match', count: passages.length, start: 0, go });
}

function showStudent({ name, feedback, files, remark }: StudentData): void {
  const told = make('div', '');
  told.innerHTML = feedback;
  const legend = files.some(({ reach }) => reach) ? `Lines: ${REACH_LEGEND}.` : '';
  const source = paneOf(
    'Source',
    make('p', 'quiet', [legend, remark].filter(Boolean).join(' ')),
    ...files.map((file) => listingOf(file, reachMarks(file), file.summary).element),
  );
  show(name, 'student', paneOf('Feedback', told), source);
}

/** A scrolling pane. It is focusable, so that the keyboard can scroll it. */
function paneOf(heading: string, ...content: HTMLElement[]): HTMLElement {
  const pane = make('section', 'pane', make('h3', 'pane-name', heading), ...content);
  pane.tabIndex = 0;
  pane.setAttribute('aria-label', heading);
  return pane;
}

function show(title: string, kind: string, ...panes: HTMLElement[]): void {
  find('viewer-title').textContent = title;
  find('panes').className = kind;
  find('panes').replaceChildren(...panes);
  find('panes').scrollTop = 0;
}

function open({ noun, count, start, go }: Steps): void {
  const viewer = find<HTMLDialogElement>('viewer');
  let current = start;
  const move = (by: number): void => {
    current = (current + by + count) % count || 0;
    find('position').textContent = `${noun} ${current + 1} of ${count}`;
    go(current);
  };
  find('previous').onclick = () => move(-1);
  find('next').onclick = () => move(1);
  find('close').onclick = () => viewer.close();
  find('steps').hidden = count < 2;
  viewer.showModal();
  move(0);
}
