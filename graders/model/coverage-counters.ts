// Collects the coverage counters that a submission's builds report, and sums them as Istanbul does.

import type {
  Count,
  Counts,
  Coverage,
  CoverageMap,
  FileCoverage,
  MeasuredFile,
  Span,
} from './coverage';

/** A counter is known by its place in the source, since each build numbers them afresh. */
interface Counter {
  place: string;
  mark(map: CoverageMap): void;
}

export class CoverageCounters {
  private readonly files = new Map<string, { map: CoverageMap; reached: Set<string> }>();

  /**
   * Registers a build, and returns the function that records its counters. Unknown numbers are
   * ignored.
   */
  add(measured: MeasuredFile[]): (counters: number[]) => void {
    const numbered = measured.flatMap(({ path, map }) => {
      const file = this.files.get(path) ?? { map, reached: new Set<string>() };
      this.files.set(path, file);
      return countersOf(map).map(({ place }) => ({ place, reached: file.reached }));
    });
    return (counters) => {
      for (const number of counters) numbered[number]?.reached.add(numbered[number].place);
    };
  }

  /** Each count is 1 or 0, for reached or not. */
  maps(): MeasuredFile[] {
    return [...this.files].map(([path, { map, reached }]) => {
      const filled = structuredClone(map);
      for (const { place, mark } of countersOf(map)) if (reached.has(place)) mark(filled);
      return { path, map: filled };
    });
  }
}

function countersOf({ statementMap, fnMap, branchMap }: CoverageMap): Counter[] {
  const seen = new Map<string, number>();
  const placeOf = (kind: string, { start, end }: Span): string => {
    const place = [kind, start.line, start.column, end.line, end.column].join();
    seen.set(place, (seen.get(place) ?? 0) + 1);
    return `${place}#${seen.get(place)}`;
  };
  return [
    ...Object.entries(statementMap).map(([key, span]): Counter => ({
      place: placeOf('statement', span),
      mark: ({ s }) => (s[key] = 1),
    })),
    ...Object.entries(fnMap).map(([key, { loc }]): Counter => ({
      place: placeOf('function', loc),
      mark: ({ f }) => (f[key] = 1),
    })),
    ...Object.entries(branchMap).flatMap(([key, { loc, locations }]) =>
      locations.map((_, arm): Counter => ({
        place: placeOf(`arm ${arm}`, loc),
        mark: ({ b }) => ((b[key] as number[])[arm] = 1),
      })),
    ),
  ];
}

/** The files are named by their maps' paths. */
export function summarize(maps: CoverageMap[]): Coverage {
  const files = maps.map(summarizeFile);
  const sum = (kind: keyof Counts): Count => ({
    covered: files.reduce((covered, file) => covered + file[kind].covered, 0),
    total: files.reduce((total, file) => total + file[kind].total, 0),
  });
  return { lines: sum('lines'), branches: sum('branches'), functions: sum('functions'), files };
}

function summarizeFile({ path, statementMap, branchMap, s, f, b }: CoverageMap): FileCoverage {
  const lines = new Map<number, boolean>();
  for (const [key, { start }] of Object.entries(statementMap))
    lines.set(start.line, Boolean(lines.get(start.line) || s[key]));
  const ascending = [...lines.keys()].sort((one, other) => one - other);
  const covered = ascending.filter((line) => lines.get(line));
  const partlyCovered = new Set(
    Object.entries(branchMap).flatMap(([key, { line }]) => (b[key]?.includes(0) ? line : [])),
  );
  const count = (hits: number[]): Count => ({
    covered: hits.filter(Boolean).length,
    total: hits.length,
  });
  return {
    file: path,
    lines: { covered: covered.length, total: lines.size },
    branches: count(Object.values(b).flat()),
    functions: count(Object.values(f)),
    covered,
    missed: ascending.filter((line) => !lines.get(line)),
    partly: covered.filter((line) => partlyCovered.has(line)),
  };
}
