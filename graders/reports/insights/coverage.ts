// How much of the class's code the cases reached.

import { type Counts, type Coverage, percentOf } from '../../model/coverage';
import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import { bandsOf, type Distribution } from '../statistics';
import { counted } from '../wording';

export type MeasuredResult = Result & { coverage: Coverage };

export interface ClassCoverage extends Distribution {
  /** The students with full marks and much uncovered code, the most first. */
  unreached: MeasuredResult[];
}

export const MUCH = { lines: 5, percent: 20 };

export function coverageOfClass(results: Result[]): ClassCoverage | undefined {
  const measured = results.filter(
    (result): result is MeasuredResult => result.coverage !== undefined,
  );
  const percents = (kind: keyof Counts): number[] =>
    measured.flatMap(({ coverage }) => percentOf(coverage[kind]) ?? []).sort((a, b) => a - b);
  if (percents('lines').length === 0) return undefined;

  const medians = (['lines', 'branches', 'functions'] as const).flatMap((kind) => {
    const all = percents(kind);
    return all.length > 0 ? `${all[(all.length - 1) >> 1]}% of ${kind}` : [];
  });
  const bands = bandsOf(percents('lines'), 100);
  const lowest = bands.findIndex(({ count }) => count > 0);
  const partial = measured.filter(({ coverage }) => coverage.partial).length;
  return {
    summary:
      `Coverage of ${counted(measured.length, 'student')}: the median is ${medians.join(', ')}` +
      (partial > 0
        ? `. For ${partial} it is partial, since some of the code could not finish or be measured`
        : ''),
    bands: bands.slice(Math.min(5, lowest)),
    unreached: measured.filter(hasMuchUnreached).sort((a, b) => missedBy(b) - missedBy(a)),
  };
}

export function missedBy({ coverage: { lines } }: MeasuredResult): number {
  return lines.total - lines.covered;
}

function hasMuchUnreached(result: MeasuredResult): boolean {
  const { partial, lines } = result.coverage;
  const least = Math.max(MUCH.lines, (lines.total * MUCH.percent) / 100);
  return hasFullMarks(result) && !partial && missedBy(result) >= least;
}
