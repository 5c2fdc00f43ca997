// The script of `katabook mark`: the class report, kept current, with marking in it.

import { render, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MarkingState } from '../../../../model/marking';
import type { ClassView, Filter, PairData, Roster } from '../../page-data';
import { address } from '../address';
import { PairView } from '../pair-view';
import { report, startReport } from '../report';
import { askWithRetries, lost, state, watchState } from './connection';
import { Overview } from './overview';
import { NEEDS_A_LOOK } from './progress';
import { resumeQueue } from './queue';
import { Student } from './student';
import { fetchGroups, useWorks } from './works';

let drawn: { version?: number; parts: string[] } = { parts: [] };
let isFetching = false;

/** Only while the report shows, so that Previous and Next keep their order during marking. */
async function refreshReport(): Promise<void> {
  const { version } = state.value;
  const isCovered = drawn.version !== undefined && (address.value.student ?? address.value.pair);
  if (isFetching || isCovered || drawn.version === version) return;
  isFetching = true;
  const view = await askWithRetries<ClassView>('report').catch(({ message }: Error) =>
    lost.set(message),
  );
  isFetching = false;
  if (!view) return;
  document.querySelectorAll('.part-of-page').forEach((element, index) => {
    if (view.parts[index] !== drawn.parts[index]) element.innerHTML = view.parts[index]!;
  });
  drawn = { version, parts: view.parts };
  const filters = [...filtersOf(state.value, view.roster), ...view.roster.filters];
  report.set({ pairs: view.pairs, roster: { ...view.roster, filters } });
  void fetchGroups();
  void refreshReport();
}

/** Each marker's share, and the work that needs another look. */
function filtersOf({ students, markers }: MarkingState, { rows }: Roster): Filter[] {
  const byId = new Map(students.map((row) => [row.id, row]));
  const filterOf = (
    key: string,
    label: string,
    test: (row: (typeof students)[0]) => boolean,
  ): Filter => ({
    ...{ key, label },
    students: [...rows.keys()].filter((index) => {
      const row = byId.get(rows[index]!.id);
      return row && test(row);
    }),
  });
  return [
    ...markers.map(({ name }) =>
      filterOf(`share-${name}`, `${name}'s share`, (row) => row.marker === name),
    ),
    ...Object.entries(NEEDS_A_LOOK).map(([key, label]) =>
      filterOf(key, label, ({ progress }) => Object.values<string>(progress).includes(key)),
    ),
  ].filter(({ students }) => students.length > 0);
}

function Pair({ pair }: { pair: PairData }): VNode {
  const [a, b] = useWorks(pair.sides.map((index) => report.value.roster.rows[index]!.id));
  const files = useMemo(
    () =>
      [a, b].map((side) =>
        (side?.work?.files ?? []).flatMap((file) =>
          file.source && 'text' in file ? { name: file.path, text: file.text } : [],
        ),
      ),
    [a?.work, b?.work],
  );
  return <PairView pair={pair} files={files} />;
}

/** The page is empty when the browser would restore its scroll position. */
function keepScroll(): void {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type !== 'navigate') scrollTo(0, Number(sessionStorage.getItem('scroll')));
  addEventListener('pagehide', () => sessionStorage.setItem('scroll', `${scrollY}`));
}

async function start(): Promise<void> {
  render(<Overview />, document.getElementById('marking')!);
  await watchState();
  resumeQueue();
  await refreshReport();
  startReport({ Student, Pair });
  keepScroll();
  for (const signal of [state, address]) signal.listen(() => void refreshReport());
}

void start();
