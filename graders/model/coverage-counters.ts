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
import type { Frame } from './result';
import type { Site } from './spectrum';

/** A counter is known by its place in the source, since each build numbers them afresh. */
interface Counter {
  place: string;
  span: Span;
  mark(map: CoverageMap): void;
}

export class CoverageCounters {
  private readonly files = new Map<string, { map: CoverageMap; reached: Set<string> }>();
  /** By path and place. Code outside every method has none. */
  private readonly sites = new Map<string, Site | undefined>();
  private readonly untaken = new Set<string>();

  /**
   * Registers a build, and returns the function that records its counters. Unknown numbers are
   * ignored.
   */
  add(measured: MeasuredFile[]): (counters: number[]) => void {
    const numbered = measured.flatMap(({ path, map }) => {
      const file = this.files.get(path) ?? { map, reached: new Set<string>() };
      this.files.set(path, file);
      return countersOf(map).map(({ place }) => ({ path, place, reached: file.reached }));
    });
    return (counters) => {
      for (const { path, place, reached } of counters.flatMap((number) => numbered[number] ?? [])) {
        reached.add(place);
        this.untaken.add(`${path} ${place}`);
      }
    };
  }

  /** The code in methods that was reached since this was last asked. */
  takeSites(): Site[] {
    const keys = [...this.untaken];
    this.untaken.clear();
    if (keys.some((key) => !this.sites.has(key))) this.findSites();
    return keys.flatMap((key) => this.sites.get(key) ?? []);
  }

  private findSites(): void {
    for (const [path, { map }] of this.files) {
      const methodAt = methodFinder(path, map);
      for (const { place, span } of countersOf(map)) {
        const [key, method] = [`${path} ${place}`, methodAt(span)];
        if (!this.sites.has(key)) this.sites.set(key, method && { method });
      }
    }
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
      span,
      mark: ({ s }) => (s[key] = 1),
    })),
    ...Object.entries(fnMap).map(([key, { loc }]): Counter => ({
      place: placeOf('function', loc),
      span: loc,
      mark: ({ f }) => (f[key] = 1),
    })),
    ...Object.entries(branchMap).flatMap(([key, { loc, locations }]) =>
      locations.map((_, arm): Counter => ({
        place: placeOf(`arm ${arm}`, loc),
        span: loc,
        mark: ({ b }) => ((b[key] as number[])[arm] = 1),
      })),
    ),
  ];
}

/** Finds the innermost function that has a name, so that a lambda counts as the method that it is in. */
function methodFinder(file: string, { fnMap }: CoverageMap): (span: Span) => Frame | undefined {
  const order = (a: Span['start'], b: Span['start']): number =>
    a.line - b.line || a.column - b.column;
  const methods = Object.entries(fnMap)
    .filter(([, { name }]) => !/^[(<]/.test(name))
    .map(([key, { name, decl, loc }]) => ({
      loc,
      // A name that comes twice has been given its key.
      frame: { file, line: decl.start.line, name: name.replace(new RegExp(`_${key}$`), '') },
    }))
    .sort((a, b) => order(b.loc.start, a.loc.start));
  return ({ start, end }) =>
    methods.find(({ loc }) => order(loc.start, start) <= 0 && order(end, loc.end) <= 0)?.frame;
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
