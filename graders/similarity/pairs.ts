// Finds the pairs worth a look without comparing every student with every other, as Dolos's index does.

import type { SimilarPair, Similarity } from '../model/class';
import type { Exercise } from '../model/exercise';
import { copiesAmong } from './copies';
import { fingerprint, type Fingerprints } from './fingerprints';
import { FEWEST_TOKENS, type IgnoredHashes, type Overlap, overlapOf, usualShare } from './overlap';
import { passagesOf } from './passages';

export interface FingerprintedWork {
  /** Those who handed it in together. */
  ids: string[];
  language: string;
  fingerprints: Fingerprints;
}

/** Each piece of work is measured against the few that share the most fingerprints with it. */
const NEIGHBOURS = 3;
const MOST_WORKS = 2 ** 24;

export async function findSimilar(
  exercise: Exercise,
  all: FingerprintedWork[],
): Promise<Similarity> {
  const untouched = all
    .filter(({ fingerprints }) => fingerprints.lines.every((line) => line === 0))
    .flatMap(({ ids }) => ids)
    .sort();
  const found: Similarity = { compared: 0, pairs: [], crowds: [], untouched };
  for (const [language, { starter }] of Object.entries(exercise.languages)) {
    const works = all
      .filter((work) => work.language === language)
      .sort((a, b) => (a.ids[0]! < b.ids[0]! ? -1 : 1));
    if (works.length < 2) continue;
    const sources = starter.map(({ path, text }) => ({ file: path, text }));
    const given = new Set((await fingerprint(language, sources, [])).hashes);
    const copies = copiesAmong(
      works.map(({ fingerprints }) => fingerprints),
      given,
    );
    const whole = { starter: given, common: new Set<number>() };
    for (const { members, links } of copies) {
      if (members.length > 2) found.crowds.push(members.flatMap((index) => works[index]!.ids));
      for (const { a, b, share } of links)
        found.pairs.push(pairOf(works[a]!, works[b]!, share, whole));
    }
    // One member stands for each group, so that copies cannot make their code common.
    const repeated = new Set(copies.flatMap(({ members }) => members.slice(1)));
    const originals = works.filter((_, index) => !repeated.has(index));
    const { common, rare } = sortByRarity(originals, given);
    found.compared += works.length;
    found.pairs = found.pairs.concat(pairsAmong(originals, rare, { starter: given, common }));
  }
  found.pairs.sort((a, b) => b.share - a.share);
  found.crowds.sort((a, b) => b.length - a.length);
  return found;
}

/** Code that more students have than this counts as common: 5 of 30, or 31 of 1,000. */
function mostHolders(size: number): number {
  const underHalf = Math.ceil(size / 2) - 1;
  return Math.max(2, Math.min(underHalf, Math.max(4, Math.floor(Math.sqrt(size)))));
}

/** Splits fingerprints into common and rare. `rare[i]` lists the holders of each of work i's. */
function sortByRarity(
  works: FingerprintedWork[],
  given: Set<number>,
): { common: Set<number>; rare: number[][][] } {
  // One sorted array of hash and holder takes a tenth of the memory of a map with every hash in it.
  const entries = new Float64Array(
    works.reduce((sum, { fingerprints }) => sum + fingerprints.hashes.length, 0),
  );
  let count = 0;
  works.forEach(({ fingerprints }, holder) => {
    for (const hash of new Set(fingerprints.hashes))
      if (!given.has(hash)) entries[count++] = hash * MOST_WORKS + holder;
  });
  const sorted = entries.subarray(0, count).sort();

  const common = new Set<number>();
  const rare = works.map((): number[][] => []);
  for (let next = 0; next < count;) {
    const hash = Math.floor(sorted[next]! / MOST_WORKS);
    const holders: number[] = [];
    while (next < count && sorted[next]! < (hash + 1) * MOST_WORKS)
      holders.push(sorted[next++]! % MOST_WORKS);
    if (holders.length > mostHolders(works.length)) common.add(hash);
    else if (holders.length > 1) for (const holder of holders) rare[holder]!.push(holders);
  }
  return { common, rare };
}

function pairsAmong(
  works: FingerprintedWork[],
  rare: number[][][],
  background: IgnoredHashes,
): SimilarPair[] {
  const measured = new Map<string, Overlap & { a: FingerprintedWork; b: FingerprintedWork }>();
  const closest = works.map((_, index) => {
    const shares = neighboursOf(index, rare[index]!).map((other) => {
      const [first, second] = [Math.min(index, other), Math.max(index, other)];
      const [a, b, key] = [works[first]!, works[second]!, `${first} ${second}`];
      if (!measured.has(key))
        measured.set(key, { a, b, ...overlapOf(a.fingerprints, b.fingerprints, background) });
      return measured.get(key)!.share;
    });
    return Math.max(0, ...shares);
  });

  // Where an exercise leaves little choice, everyone has a close neighbour, and a pair must stand out.
  const least = Math.min(0.85, 0.5 + 0.8 * usualShare(closest));
  return [...measured.values()]
    .filter(({ tokens, share }) => tokens >= FEWEST_TOKENS && share >= least)
    .map(({ a, b, share }) => pairOf(a, b, share, background));
}

function pairOf(
  a: FingerprintedWork,
  b: FingerprintedWork,
  share: number,
  background: IgnoredHashes,
): SimilarPair {
  const passages = passagesOf(a.fingerprints, b.fingerprints, background);
  return { sides: [a.ids, b.ids], share, passages };
}

function neighboursOf(index: number, rare: number[][]): number[] {
  const counts = new Map<number, number>();
  for (const holders of rare)
    for (const other of holders)
      if (other !== index) counts.set(other, (counts.get(other) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, NEIGHBOURS)
    .map(([other]) => other);
}
