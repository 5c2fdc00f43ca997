// How much of two students' code matches, token by token. Dolos's own Pair counts fingerprints,
// so that one odd token in common code would weigh as much as two lines of a student's own.

import { type Fingerprints, KGRAM } from './fingerprints';

/** Which fingerprints come from the starter, and which are common in the class. */
export interface IgnoredHashes {
  starter: Set<number>;
  common: Set<number>;
}

export interface Overlap {
  /** Matching tokens that count, on the side with fewer. */
  tokens: number;
  share: number;
}

export const [UNMATCHED, MATCHED, IGNORED] = [0, 1, 2];
/** About five lines. Less can match by chance. */
export const FEWEST_TOKENS = 35;
/** The fewest submissions for a median similarity. With fewer, a copied pair would set it. */
const FEWEST_FOR_A_NORM = 6;

/** How alike a class is: the median of each work's share with its closest neighbour. */
export function usualShare(closest: number[]): number {
  if (closest.length < FEWEST_FOR_A_NORM) return 0;
  return closest.toSorted((a, b) => a - b)[(closest.length - 1) >> 1]!;
}

/** Common code is ignored where both have it. Where only one has, it still tells them apart. */
export function overlapOf(a: Fingerprints, b: Fingerprints, background: IgnoredHashes): Overlap {
  const [left, right] = [countsOf(marksOf(a, b, background)), countsOf(marksOf(b, a, background))];
  const counted = left.matched + right.matched + left.unmatched + right.unmatched;
  return {
    tokens: Math.min(left.matched, right.matched),
    share: (left.matched + right.matched) / (counted || 1),
  };
}

function countsOf(marks: Uint8Array): { matched: number; unmatched: number } {
  let [matched, unmatched] = [0, 0];
  for (const mark of marks) {
    if (mark === MATCHED) matched++;
    else if (mark === UNMATCHED) unmatched++;
  }
  return { matched, unmatched };
}

/** Marks each of `own`'s tokens as matched in `other`, unmatched or ignored. */
export function marksOf(
  own: Fingerprints,
  other: Fingerprints,
  background: IgnoredHashes,
): Uint8Array {
  const theirs = new Set(other.hashes);
  const marks = new Uint8Array(own.lines.length).fill(UNMATCHED);
  own.hashes.forEach((hash, i) => {
    let mark = UNMATCHED;
    if (background.starter.has(hash)) mark = IGNORED;
    else if (theirs.has(hash)) mark = background.common.has(hash) ? IGNORED : MATCHED;
    const start = own.starts[i]!;
    for (let token = start; token < start + KGRAM; token++)
      if (mark > marks[token]!) marks[token] = mark;
  });
  for (let token = 0; token < marks.length; token++)
    if (own.lines[token] === 0) marks[token] = IGNORED;
  return marks;
}
