// Which lines of two students' code to show beside each other.

import type { Passage } from '../model/class';
import { type Fingerprints, KGRAM } from './fingerprints';
import { type IgnoredHashes, marksOf, MATCHED } from './overlap';

/** A run of `length` matching tokens, with its start on each side. */
interface Match {
  left: number;
  right: number;
  length: number;
}

/** The matching passages of two submissions, in pairs. */
export function passagesOf(
  a: Fingerprints,
  b: Fingerprints,
  background: IgnoredHashes,
): [Passage, Passage][] {
  return withoutOverlaps(matchesOf(a, b, background), a, b).flatMap(({ left, right, length }) => {
    const [one, other] = [passageOf(a, left, length), passageOf(b, right, length)];
    return one && other ? [[one, other] as [Passage, Passage]] : [];
  });
}

function matchesOf(a: Fingerprints, b: Fingerprints, background: IgnoredHashes): Match[] {
  const marks = marksOf(a, b, background);
  const hashAt = new Map<number, number>();
  const firstPlace = new Map<number, number>();
  b.hashes.forEach((hash, i) => {
    hashAt.set(b.starts[i]!, hash);
    if (!firstPlace.has(hash)) firstPlace.set(hash, b.starts[i]!);
  });

  const matches: Match[] = [];
  a.hashes.forEach((hash, i) => {
    const [left, otherStart, last] = [a.starts[i]!, firstPlace.get(hash), matches.at(-1)];
    if (otherStart === undefined || !marks.subarray(left, left + KGRAM).includes(MATCHED)) return;
    if (last && left <= last.left + last.length) {
      const right = last.right + left - last.left;
      const staysInFile =
        fileAt(a, left) === fileAt(a, last.left) && fileAt(b, right) === fileAt(b, last.right);
      if (staysInFile && hashAt.get(right) === hash) {
        last.length = left + KGRAM - last.left;
        return;
      }
    }
    matches.push({ left, right: otherStart, length: KGRAM });
  });
  return matches;
}

/** Removes overlaps. A short run may match in several places, so longer matches win. */
function withoutOverlaps(matches: Match[], a: Fingerprints, b: Fingerprints): Match[] {
  const [lefts, rights] = [new Uint8Array(a.lines.length), new Uint8Array(b.lines.length)];
  const kept: Match[] = [];
  for (const { left, right, length } of matches.toSorted((x, y) => y.length - x.length)) {
    const isTaken = (offset: number): boolean => !!(lefts[left + offset] || rights[right + offset]);
    let [start, end] = [0, length];
    while (start < end && isTaken(start)) start++;
    while (start < end && isTaken(end - 1)) end--;
    if (end - start < KGRAM / 2) continue;
    lefts.fill(1, left + start, left + end);
    rights.fill(1, right + start, right + end);
    kept.push({ left: left + start, right: right + start, length: end - start });
  }
  return kept.sort((x, y) => x.left - y.left);
}

function fileAt({ files }: Fingerprints, token: number): string | undefined {
  return files.find(({ end }) => token < end)?.file;
}

/** A match's lines, without starter lines or barely matched lines at either end. */
function passageOf(work: Fingerprints, start: number, length: number): Passage | undefined {
  const { lines } = work;
  const countOn = (line: number, from: number, step: number): number => {
    let count = 0;
    while (lines[from + count * step] === line) count++;
    return count;
  };
  const end = start + length;
  const [first, last] = [lines[start]!, lines[end - 1]!];
  const grazed = [
    countOn(first, start - 1, -1) > countOn(first, start, 1) && first,
    countOn(last, end, 1) > countOn(last, end - 1, -1) && last,
  ];
  const shown = [...new Set(lines.subarray(start, end))].filter(
    (line) => line > 0 && (first === last || !grazed.includes(line)),
  );
  if (shown.length === 0) return undefined;
  return { file: fileAt(work, start)!, line: shown[0]!, endLine: shown.at(-1)! };
}
