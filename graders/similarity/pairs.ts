// Finds the pairs worth a look without comparing every student with every other, as Dolos's index does.

import type { SimilarPair, Similarity } from '../model/class';
import type { Exercise } from '../model/exercise';
import { copiesAmong } from './copies';
import { fingerprint, type Fingerprints } from './fingerprints';
import { Holders } from './holders';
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
    found.compared += works.length;
    found.pairs = found.pairs.concat(pairsAmong(originals, given));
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

function pairsAmong(works: FingerprintedWork[], starter: Set<number>): SimilarPair[] {
  const prints = works.map(({ fingerprints }) => fingerprints);
  const [holders, most] = [new Holders(prints, starter), mostHolders(works.length)];
  const background = { starter, common: holders.heldByMoreThan(most) };
  const measured = new Map<string, Overlap & { a: FingerprintedWork; b: FingerprintedWork }>();
  const closest = works.map((_, index) => {
    const rare = holders.of(index).filter(({ length }) => length <= most);
    const shares = holders.closestTo(index, rare, NEIGHBOURS).map((other) => {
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
