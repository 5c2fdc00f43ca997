// What report.html and the marking page share: the table, and the viewer that the address opens.

import { type ComponentType, render, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ClassView, PairData, RosterRow } from '../page-data';
import { shownOf, StudentTable, type TableView } from '../student-table';
import { address, followLinks, go, move } from './address';
import { Signal } from './signal';

/** It is set before `startReport`. */
export const report = new Signal<Omit<ClassView, 'parts'>>({
  roster: { cases: [], measured: false, rows: [], filters: [] },
  pairs: [],
});

/** The rows that the table shows, if they have this student, and else all. */
export function useRowsAround(student: string): RosterRow[] {
  const [all, { find, show, sort }] = [report.use().roster, address.use()];
  const shown = useMemo(
    () => shownOf(all, { find, show, sort }).map((index) => all.rows[index]!),
    [all, find, show, sort],
  );
  return shown.some(({ id }) => id === student) ? shown : all.rows;
}

interface Views {
  Student: ComponentType<{ row: RosterRow }>;
  Pair: ComponentType<{ pair: PairData }>;
}

export function startReport(views: Views): void {
  followLinks();
  const table = document.getElementById('students')!;
  table.replaceChildren();
  render(<Table />, table);
  render(<Opened {...views} />, document.getElementById('app')!);
}

function Table(): VNode {
  const [all, { find, show, sort, all: whole }] = [report.use().roster, address.use()];
  const change = (changes: TableView): void => ('find' in changes ? move : go)(changes);
  return useMemo(
    () => <StudentTable roster={all} view={{ find, show, sort, all: whole }} onChange={change} />,
    [all, find, show, sort, whole],
  );
}

function Opened({ Student, Pair }: Views): VNode | null {
  const [{ roster, pairs }, place] = [report.use(), address.use()];
  const pair = pairs[Number(place.pair) - 1];
  const row = roster.rows.find(({ id }) => id === place.student);
  if (pair) return <Pair pair={pair} />;
  return row ? <Student row={row} /> : null;
}
