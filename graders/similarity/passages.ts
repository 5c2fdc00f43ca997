// Which lines of two students' code to show beside each other.

import type { Passage } from '../model/class';
import { type Fingerprints, RUN } from './fingerprints';
import { type Background, marksOf, MATCHED } from './overlap';

/** The stretches that match, each beside its twin. */
export function passagesOf(
  a: Fingerprints,
  b: Fingerprints,
  background: Background,
): [Passage, Passage][] {
  const marks = marksOf(a, b, background);
  const places = new Map<number, number[]>();
  b.hashes.forEach((hash, i) => {
    if (!places.has(hash)) places.set(hash, []);
    places.get(hash)!.push(b.starts[i]!);
  });

  const stretches: { from: [number, number]; to: [number, number] }[] = [];
  a.hashes.forEach((hash, i) => {
    const [start, twins] = [a.starts[i]!, places.get(hash)];
    if (!twins || !marks.subarray(start, start + RUN).includes(MATCHED)) return;
    const last = stretches.at(-1);
    const next =
      last && follows(a, last.to[0], start) ? twinAfter(b, last.to[1], twins) : undefined;
    if (last && next !== undefined) last.to = [start, next];
    else stretches.push({ from: [start, twins[0]!], to: [start, twins[0]!] });
  });

  // Runs spill over into the lines around them, and short ones match in several places.
  // So the longest stretches have the first claim on each line.
  const claimed = [new Set<string>(), new Set<string>()] as const;
  return stretches
    .sort((x, y) => y.to[0] - y.from[0] - (x.to[0] - x.from[0]))
    .flatMap(({ from, to }) => {
      const left = passageOf(a, from[0], to[0], claimed[0]);
      const right = passageOf(b, from[1], to[1], claimed[1]);
      if (!left || !right) return [];
      claim(left, claimed[0]);
      claim(right, claimed[1]);
      return { start: from[0], twins: [left, right] as [Passage, Passage] };
    })
    .sort((x, y) => x.start - y.start)
    .map(({ twins }) => twins);
}

/** By halving, since a long table of data has the same fingerprint thousands of times. */
function twinAfter(work: Fingerprints, previous: number, twins: number[]): number | undefined {
  let [low, high] = [0, twins.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (twins[middle]! > previous) high = middle;
    else low = middle + 1;
  }
  return low < twins.length && follows(work, previous, twins[low]!) ? twins[low] : undefined;
}

/** Whether a run starts inside the one before it, or at its end. */
function follows(work: Fingerprints, previous: number, start: number): boolean {
  return (
    start > previous && start <= previous + RUN && fileAt(work, start) === fileAt(work, previous)
  );
}

function fileAt({ files }: Fingerprints, token: number): string {
  return files.find(({ end }) => token < end)!.file;
}

function passageOf(
  work: Fingerprints,
  first: number,
  last: number,
  claimed: Set<string>,
): Passage | undefined {
  const file = fileAt(work, first);
  const lines = [...new Set(work.lines.subarray(first, last + RUN))].filter(
    (line) => line > 0 && !claimed.has(`${line} ${file}`),
  );
  return lines.length > 0 ? { file, line: lines[0]!, endLine: lines.at(-1)! } : undefined;
}

function claim({ file, line, endLine }: Passage, claimed: Set<string>): void {
  for (let each = line; each <= endLine; each++) claimed.add(`${each} ${file}`);
}
