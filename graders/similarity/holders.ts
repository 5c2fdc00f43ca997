// Which works have each fingerprint. Sorted arrays take a tenth of the memory of a map with every hash in it.

import type { Fingerprints } from './fingerprints';

const MOST_WORKS = 2 ** 24;

export class Holders {
  /** Each hash once, in rising order. The holders of `hashes[i]` run from `starts[i]` to the next start. */
  private readonly hashes: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly holders: Uint32Array;
  /** All zero between calls of `closestTo`. */
  private readonly counts: Uint32Array;

  /** The starter's fingerprints are left out. */
  constructor(
    private readonly works: Fingerprints[],
    private readonly starter: Set<number>,
  ) {
    const entries = new Float64Array(works.reduce((sum, { hashes }) => sum + hashes.length, 0));
    let size = 0;
    for (const work of works.keys())
      for (const hash of this.hashesOf(work)) entries[size++] = hash * MOST_WORKS + work;

    const [hashes, starts]: [number[], number[]] = [[], []];
    this.holders = new Uint32Array(size);
    const sorted = entries.subarray(0, size).sort();
    sorted.forEach((entry, place) => {
      const hash = Math.floor(entry / MOST_WORKS);
      this.holders[place] = entry - hash * MOST_WORKS;
      if (hash === hashes.at(-1)) return;
      hashes.push(hash);
      starts.push(place);
    });
    starts.push(size);
    [this.hashes, this.starts] = [Uint32Array.from(hashes), Uint32Array.from(starts)];
    this.counts = new Uint32Array(works.length);
  }

  /** For each of a work's fingerprints, the works that have it. */
  of(work: number): Uint32Array[] {
    return this.hashesOf(work).map((hash) => {
      let [low, high] = [0, this.hashes.length - 1];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (this.hashes[middle]! < hash) low = middle + 1;
        else high = middle;
      }
      return this.holders.subarray(this.starts[low], this.starts[low + 1]);
    });
  }

  heldByMoreThan(most: number): Set<number> {
    return new Set(this.hashes.filter((_, at) => this.starts[at + 1]! - this.starts[at]! > most));
  }

  /** The few other works that are in most of these lists. Of equals, the first are taken. */
  closestTo(work: number, lists: Uint32Array[], wanted: number): number[] {
    const { counts } = this;
    const seen: number[] = [];
    for (const list of lists)
      for (const other of list) if (counts[other]!++ === 0) seen.push(other);

    const byCloseness = (a: number, b: number): number => counts[b]! - counts[a]! || a - b;
    let closest: number[] = [];
    for (const other of seen) {
      if (other !== work && (closest.length < wanted || byCloseness(other, closest.at(-1)!) < 0))
        closest = [...closest, other].sort(byCloseness).slice(0, wanted);
    }
    for (const other of seen) counts[other] = 0;
    return closest;
  }

  private hashesOf(work: number): number[] {
    return [...new Set(this.works[work]!.hashes)].filter((hash) => !this.starter.has(hash));
  }
}
