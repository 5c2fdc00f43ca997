// Students by cases. The server draws it once, and the browser again as it is sorted and filtered.

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { shorten } from '../characters';
import { type Filter, hrefTo, type Roster, type RosterRow } from './page-data';
import { line } from './text';
import { SIGNS } from './tone';

/** `sort` is a column's key, after a minus for the reverse order. */
export type TableView = Partial<Record<'find' | 'show' | 'sort' | 'all', string>>;

interface Column {
  key: string;
  label: string;
  className?: string;
  valueOf(row: RosterRow, index: number): number | string | undefined;
}

/** How many rows the style sheet shows of a table with the class `capped`. */
const CAP = 200;
/** How many rows such a table has at all, for printing and for a browser with no script. */
const MOST_DRAWN = 2000;
const collator = new Intl.Collator('en', { numeric: true });

/** The indices of the rows that pass the filters, in the table's order. */
export function shownOf(roster: Roster, { find = '', show, sort = '' }: TableView): number[] {
  const { rows, filters } = roster;
  const words = folded(find).split(/\s+/).filter(Boolean);
  const chosen = filters.find(({ key }) => key === show)?.students ?? [...rows.keys()];
  const found = chosen.filter((index) => {
    const { name, id, language, remark } = rows[index]!;
    return words.every((word) => folded(`${name} ${id} ${language} ${remark}`).includes(word));
  });
  const column = columnsOf(roster).find(({ key }) => key === sort.replace(/^-/, ''));
  if (!column) return found;
  const sign = sort.startsWith('-') ? -1 : 1;
  return found.sort((x, y) => {
    const [a, b] = [column.valueOf(rows[x]!, x) ?? '', column.valueOf(rows[y]!, y) ?? ''];
    // No score is not a low score, so blanks come last either way.
    if (a === '' || b === '') return Number(a === '') - Number(b === '');
    const isNumeric = typeof a === 'number' && typeof b === 'number';
    return sign * (isNumeric ? a - b : collator.compare(`${a}`, `${b}`));
  });
}

interface Props {
  roster: Roster;
  view: TableView;
  onChange?(changes: TableView): void;
}

export function StudentTable({ roster, view, onChange }: Props): VNode {
  // Preact skips a row that it has drawn before.
  const rows = useMemo((): VNode[] => [], [roster]);
  const rowAt = (index: number): VNode => (rows[index] ??= rowOf(roster.rows[index]!, roster));
  const shown = shownOf(roster, view);
  const drawn = view.all ? shown : shown.slice(0, MOST_DRAWN);
  const { sort = view.show === 'lowest' ? 'score' : 'student' } = view;
  const headOf = ({ key, label, className }: Column): VNode => (
    <th
      scope="col"
      class={className}
      title={className === 'case' ? line(label) : undefined}
      aria-sort={sort === key ? 'ascending' : sort === `-${key}` ? 'descending' : undefined}
    >
      <button onClick={() => onChange?.({ sort: sort === key ? `-${key}` : key })}>
        <span>{line(shorten(label, 48))}</span>
      </button>
    </th>
  );
  return (
    <section>
      <h2>Students</h2>
      <Filters {...{ roster, view, onChange }} count={shown.length} />
      <p class="quiet">
        Points in each case: {SIGNS.good} passed, {SIGNS.mixed} partly, {SIGNS.bad} did not pass, ?
        not marked yet. A heading sorts, and a name opens the feedback and source.
      </p>
      <div class="scroller" role="region" aria-label="Students by cases" tabindex={0}>
        <table id="roster" class={view.all ? undefined : 'capped'}>
          <thead>
            <tr>{columnsOf(roster).map(headOf)}</tr>
          </thead>
          <tbody>{drawn.map(rowAt)}</tbody>
        </table>
      </div>
      {drawn.length < shown.length && (
        <p class="quiet undrawn">
          These are the first {drawn.length} of {shown.length}. grades.csv has everyone.
        </p>
      )}
      {onChange && !view.all && shown.length > CAP && (
        <button id="show-all" onClick={() => onChange({ all: '1' })}>
          These are the first {CAP}. Show all {shown.length}
        </button>
      )}
    </section>
  );
}

function Filters({ roster, view, onChange, count }: Props & { count: number }): VNode {
  const { filters, rows } = roster;
  const show = filters.find(({ key }) => key === view.show)?.key ?? '';
  const optionOf = ({ key, label, students }: Filter): VNode => (
    <option value={key} key={key}>
      {line(label)} ({students.length})
    </option>
  );
  return (
    <p class="filters">
      <label for="search">Find</label>
      <input
        id="search"
        type="search"
        placeholder="Name, id, language, remark"
        autocomplete="off"
        value={view.find ?? ''}
        onInput={({ currentTarget }) => onChange?.({ find: currentTarget.value })}
      />
      <label for="choice">Show</label>
      <select
        id="choice"
        autocomplete="off"
        value={show}
        onChange={({ currentTarget }) => onChange?.({ show: currentTarget.value })}
      >
        <option value="">Everyone</option>
        {filters
          .filter(({ kind, key }) => !kind || (kind === 'pick' && key === show))
          .map(optionOf)}
        <optgroup label="Did not pass">
          {filters.filter(({ kind }) => kind === 'case').map(optionOf)}
        </optgroup>
      </select>
      <output id="shown" class="quiet">
        {count} of {rows.length}
      </output>
    </p>
  );
}

function columnsOf({ measured, cases }: Roster): Column[] {
  const columns: Column[] = [
    { key: 'student', label: 'Student', valueOf: (_, index) => index },
    { key: 'score', label: 'Score', className: 'number', valueOf: (row) => row.share },
    { key: 'lines', label: 'Lines', className: 'number', valueOf: (row) => row.reached },
    { key: 'language', label: 'Language', valueOf: (row) => row.language },
    { key: 'remark', label: 'Remark', valueOf: (row) => row.remark },
    ...cases.map((label, index): Column => ({
      key: `case-${index + 1}`,
      label,
      className: 'case',
      valueOf: (row) => row.cells[index]?.[3],
    })),
  ];
  return columns.filter(({ key }) => measured || key !== 'lines');
}

function rowOf(row: RosterRow, { measured, cases }: Roster): VNode {
  const { id, name, score, soFar, reached, language, remark, cells } = row;
  return (
    <tr key={id}>
      <th scope="row">
        <a href={hrefTo({ student: id })}>
          <bdi>{line(name || id)}</bdi>
        </a>{' '}
        {name && name !== id && <span class="quiet">{line(id)}</span>}
      </th>
      <td class="number">
        {score}
        {soFar && <span class="quiet so-far"> so far</span>}
      </td>
      {measured && <td class="number">{reached !== undefined && `${reached}%`}</td>}
      <td>{line(language)}</td>
      <td class="remark">{line(remark)}</td>
      {cases
        .map((_, index) => cells[index])
        .map((cell) => (
          <td class={cell ? `cell ${cell[1]}` : undefined} title={cell ? line(cell[2]) : undefined}>
            {cell?.[0]}
          </td>
        ))}
    </tr>
  );
}

/** Drops case and accents, so that "jose" finds José. */
export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
