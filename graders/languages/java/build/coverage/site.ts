export interface Range {
  start: number;
  end: number;
}

/** Something that is counted, by offsets into the text that was compiled: see SiteScanner.java. */
export interface Site extends Range {
  kind: 'statement' | 'function' | 'branch';
  /** A function's, which a lambda lacks, or Istanbul's type of a branch. */
  name: string;
  arms: Range[];
  /** `#n` in a text stands for the call that reports arm n, or with 0, the site itself. */
  insertions: { at: number; order: number; text: string }[];
}

/** In the order of their counters. */
export function inCounterOrder(sites: Site[]): Site[] {
  const rank = ({ kind }: Site): number => ['statement', 'function', 'branch'].indexOf(kind);
  return sites.toSorted((a, b) => rank(a) - rank(b) || a.start - b.start || b.end - a.end);
}

/** The site in another version of the text. Its insertions stay as they are. */
export function moved(site: Site, move: (offset: number) => number): Site {
  const range = ({ start, end }: Range): Range => ({ start: move(start), end: move(end - 1) + 1 });
  return { ...site, ...range(site), arms: site.arms.map(range) };
}
