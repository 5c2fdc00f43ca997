import { type Count, type Counts, type FileCoverage, percentOf } from '../../model/coverage';
import { type CoverageView, notesOnCoverage } from '../coverage-view';
import { type DisplayOptions, type Paint, screenOf, wrap } from './layout';
import { type TableCell, drawTable } from './table';

const MAX_RANGES = 8;

export function renderCoverage(view: CoverageView, display: DisplayOptions): string {
  const { title, coverage } = view;
  const screen = screenOf(display);
  const { bold } = screen.colors;
  const row = (name: string, counts: Counts, missed: string, paint?: Paint): TableCell[] =>
    [name, figure(counts.lines), figure(counts.branches), fraction(counts.functions), missed].map(
      (text, column) => ({ text, paint, whole: column > 0 && column < 4 }),
    );
  const { files } = coverage;
  const total = row('Total', coverage, '', bold);
  const table = drawTable(
    ['File', 'Lines', 'Branches', 'Functions', 'Not reached'],
    [files.map((file) => row(file.file, file, rangesOf(file))), files.length === 1 ? [] : [total]],
    screen,
    ['left', 'right', 'right', 'right', 'left'],
  );
  const notes = notesOnCoverage(view).flatMap((note) => wrap(note, screen.width));
  return [...wrap(title, screen.width).map(bold), ...table, ...notes, ''].join('\n');
}

function fraction({ covered, total }: Count): string {
  return total === 0 ? '-' : `${covered}/${total}`;
}

function figure(count: Count): string {
  return count.total === 0 ? '-' : `${fraction(count)} ${`${percentOf(count)}%`.padStart(4)}`;
}

/** A range runs on across lines that have no statement. */
function rangesOf({ covered, missed, cells = [] }: FileCoverage): string {
  const cellOf = (line: number): (typeof cells)[number] | undefined =>
    cells.findLast(({ heading }) => heading < line);
  const isMissed = new Set(missed);
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  for (const line of [...covered, ...missed].sort((a, b) => a - b)) {
    if (!isMissed.has(line)) open = undefined;
    else if (open && cellOf(open[0]) === cellOf(line)) open[1] = line;
    else ranges.push((open = [line, line]));
  }
  const shown = ranges.slice(0, MAX_RANGES).map(([from, to]) => {
    const { number, heading = 0 } = cellOf(from) ?? {};
    const lines = [...new Set([from - heading, to - heading])].join('-');
    return number === undefined ? lines : `cell ${number}, line ${lines}`;
  });
  return [...shown, ...(ranges.length > MAX_RANGES ? ['…'] : [])].join(
    cells.length > 0 ? '; ' : ', ',
  );
}
