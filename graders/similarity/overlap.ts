// How much of two students' code matches, token by token. Dolos's own Pair counts fingerprints,
// so that one odd token in common code would weigh as much as two lines of a student's own.

import type { Passage } from '../model/class';
import { type Fingerprints, RUN } from './fingerprints';

/** What the class and the course say of a fingerprint. */
export interface Background {
  isStarter(hash: number): boolean;
  isCommon(hash: number): boolean;
}

export interface Overlap {
  /** Matching tokens that count, on the side with fewer. */
  tokens: number;
  share: number;
}

const [UNMATCHED, MATCHED, IGNORED] = [0, 1, 2];

/** Common code is ignored where both have it. Where only one has, it still tells them apart. */
export function overlapOf(a: Fingerprints, b: Fingerprints, background: Background): Overlap {
  const [left, right] = [tally(marksOf(a, b, background)), tally(marksOf(b, a, background))];
  return {
    tokens: Math.min(left.matched, right.matched),
    share: (left.matched + right.matched) / (left.counted + right.counted || 1),
  };
}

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
  return stretches.flatMap(({ from, to }) => {
    const [left, right] = [passageOf(a, from[0], to[0]), passageOf(b, from[1], to[1])];
    return left && right ? [[left, right] as [Passage, Passage]] : [];
  });
}

function marksOf(own: Fingerprints, other: Fingerprints, background: Background): Uint8Array {
  const theirs = new Set(other.hashes);
  const marks = new Uint8Array(own.lines.length).fill(UNMATCHED);
  own.hashes.forEach((hash, i) => {
    let mark = UNMATCHED;
    if (background.isStarter(hash)) mark = IGNORED;
    else if (theirs.has(hash)) mark = background.isCommon(hash) ? IGNORED : MATCHED;
    const start = own.starts[i]!;
    for (let token = start; token < start + RUN; token++)
      if (mark > marks[token]!) marks[token] = mark;
  });
  return marks.map((mark, token) => (own.lines[token] === 0 ? IGNORED : mark));
}

function tally(marks: Uint8Array): { matched: number; counted: number } {
  let [matched, counted] = [0, 0];
  for (const mark of marks) {
    if (mark === MATCHED) matched++;
    if (mark !== IGNORED) counted++;
  }
  return { matched, counted };
}

function twinAfter(work: Fingerprints, previous: number, twins: number[]): number | undefined {
  return twins.find((twin) => follows(work, previous, twin));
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

function passageOf(work: Fingerprints, first: number, last: number): Passage | undefined {
  const lines = work.lines.subarray(first, last + RUN).filter((line) => line > 0);
  if (lines.length === 0) return undefined;
  return { file: fileAt(work, first), line: lines[0]!, endLine: lines.at(-1)! };
}
