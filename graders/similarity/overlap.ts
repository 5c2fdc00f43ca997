// How much of two students' code matches, token by token. Dolos's own Pair counts fingerprints,
// so that one odd token in common code would weigh as much as two lines of a student's own.

import { type Fingerprints, KGRAM } from './fingerprints';

/** Which fingerprints come from the starter, and which are common in the class. */
export interface IgnoredHashes {
  isStarter(hash: number): boolean;
  isCommon(hash: number): boolean;
}

export interface Overlap {
  /** Matching tokens that count, on the side with fewer. */
  tokens: number;
  share: number;
}

export const [UNMATCHED, MATCHED, IGNORED] = [0, 1, 2];

/** Common code is ignored where both have it. Where only one has, it still tells them apart. */
export function overlapOf(a: Fingerprints, b: Fingerprints, background: IgnoredHashes): Overlap {
  const [left, right] = [
    countMarks(marksOf(a, b, background)),
    countMarks(marksOf(b, a, background)),
  ];
  return {
    tokens: Math.min(left.matched, right.matched),
    share: (left.matched + right.matched) / (left.counted + right.counted || 1),
  };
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
    if (background.isStarter(hash)) mark = IGNORED;
    else if (theirs.has(hash)) mark = background.isCommon(hash) ? IGNORED : MATCHED;
    const start = own.starts[i]!;
    for (let token = start; token < start + KGRAM; token++)
      if (mark > marks[token]!) marks[token] = mark;
  });
  return marks.map((mark, token) => (own.lines[token] === 0 ? IGNORED : mark));
}

function countMarks(marks: Uint8Array): { matched: number; counted: number } {
  let [matched, counted] = [0, 0];
  for (const mark of marks) {
    if (mark === MATCHED) matched++;
    if (mark !== IGNORED) counted++;
  }
  return { matched, counted };
}
