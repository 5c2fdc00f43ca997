import { createHash } from 'node:crypto';

/** A well-mixed 31-bit seed that depends on nothing but its ingredients. */
export function seedFrom(...ingredients: (string | number)[]): number {
  return createHash('sha256').update(JSON.stringify(ingredients)).digest().readUInt32BE() >>> 1;
}

/** A stand-in for `Math.random`: a Weyl sequence through a 32-bit mixer. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}
