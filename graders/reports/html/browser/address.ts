// The reader's place, kept after the # of the address, so that back, forward and reload keep it.

import type { TableView } from '../student-table';
import { Signal } from './signal';

/** The selected lines run from `from` to `line`, where the cursor is. */
const IN_WORK = ['file', 'cell', 'line', 'from', 'match'] as const;
const IN_VIEWER = ['student', 'pair', 'group', ...IN_WORK] as const;

export type Address = TableView &
  Partial<Record<(typeof IN_VIEWER)[number] | 'case' | 'by-case', string>>;

const without = (keys: readonly string[]): Address =>
  Object.fromEntries(keys.map((key) => [key, undefined]));

/** Changes that forget the place in one student's work, and that close the viewer. */
export const AT_THE_TOP = without(IN_WORK);
export const CLOSED = without(IN_VIEWER);

export const address = new Signal(parse(location.hash));

/** Browsers refuse to rewrite the address as often as a held key repeats. */
const REWRITE_AFTER_MS = 100;
let rewriting: number | undefined;

/** Goes to a new place, from which Back returns. */
export function go(changes: Address): void {
  rewrite();
  address.set({ ...address.value, ...changes });
  if (hrefOf(address.value) !== hrefOf(parse(location.hash)))
    history.pushState(null, '', hrefOf(address.value));
}

/** Moves within a place, as by typing or by choosing lines. */
export function move(changes: Address): void {
  address.set({ ...address.value, ...changes });
  rewriting ??= setTimeout(rewrite, REWRITE_AFTER_MS);
}

/** Makes the page's links change only the parts of the address that they name. */
export function followLinks(): void {
  addEventListener('popstate', () => {
    clearTimeout(rewriting);
    rewriting = undefined;
    address.set(parse(location.hash));
  });
  document.addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (!href?.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const changes = parse(href);
    const isSection = !href.includes('=');
    if (isSection && hrefOf(address.value) === '#') return;
    event.preventDefault();
    if (isSection) history.pushState(null, '', location.href);
    else go({ ...CLOSED, ...(changes.show && { find: undefined, sort: undefined }), ...changes });
    if (isSection || changes.show)
      document.getElementById(isSection ? href.slice(1) : 'students')?.scrollIntoView();
    if (changes.show) document.getElementById('choice')?.focus({ preventScroll: true });
  });
}

function rewrite(): void {
  if (rewriting === undefined) return;
  clearTimeout(rewriting);
  rewriting = undefined;
  history.replaceState(null, '', hrefOf(address.value));
}

function parse(hash: string): Address {
  return Object.fromEntries([...new URLSearchParams(hash.slice(1))].filter(([, value]) => value));
}

function hrefOf(place: Address): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value))}`;
}
