// Pairs expected items with actual ones in any order. Under a tolerance "near" is not transitive,
// so taking the first that fits can strand another item: this finds a maximum matching.

import type { Tolerance } from '../model/comparison';
import { reachOf } from './tolerance';

/** For each expected item, the index of its actual one, or `UNPAIRED`. */
export type Pairing = Int32Array;
export const UNPAIRED = -1;

export interface Likeness<Item> {
  /** Items of different shapes never fit. */
  shapeOf(item: Item): string;
  /** Absent when the shape alone decides. */
  near?: {
    tolerance: Tolerance;
    /** Numbers that must be near, place by place, in items that fit. They narrow the search. */
    numbersOf(item: Item): number[];
    fits(expected: Item, actual: Item): boolean;
  };
}

export function pairUp<Item>(expected: Item[], actual: Item[], likeness: Likeness<Item>): Pairing {
  const groups = new Map<string, { wanted: number[]; found: number[] }>();
  expected.forEach((item, i) => {
    const shape = likeness.shapeOf(item);
    const group = groups.get(shape);
    if (group) group.wanted.push(i);
    else groups.set(shape, { wanted: [i], found: [] });
  });
  actual.forEach((item, i) => groups.get(likeness.shapeOf(item))?.found.push(i));

  const pairing = new Int32Array(expected.length).fill(UNPAIRED);
  const { near } = likeness;
  for (const { wanted, found } of groups.values()) {
    if (!near) {
      wanted.forEach((item, i) => (pairing[item] = found[i] ?? UNPAIRED));
      continue;
    }
    const left = wanted.map((index) => ({ index, numbers: near.numbersOf(expected[index]!) }));
    const right = found.map((index) => ({ index, numbers: near.numbersOf(actual[index]!) }));
    const windows = sortIntoWindows(left, right, near.tolerance);
    const partners = new Int32Array(left.length).fill(UNPAIRED);
    completePairing(partners, right.length, {
      windowOf: (i) => windows[i]!,
      fits: (i, j) => near.fits(expected[left[i]!.index]!, actual[right[j]!.index]!),
    });
    left.forEach(({ index }, i) => (pairing[index] = right[partners[i]!]?.index ?? UNPAIRED));
  }
  return pairing;
}

/** The first actual item that nothing is paired with, or `UNPAIRED`. */
export function firstLeftOver(pairing: Pairing, actualCount: number): number {
  const taken = new Uint8Array(actualCount);
  for (const partner of pairing) if (partner !== UNPAIRED) taken[partner] = 1;
  return taken.indexOf(0);
}

type Window = [from: number, to: number];

interface Point {
  numbers: number[];
}

/** Sorts both sides by the number that tells them apart best, and says where each can fit. */
function sortIntoWindows(left: Point[], right: Point[], tolerance: Tolerance): Window[] {
  const valueOf = ({ numbers }: Point, column: number): number => {
    const value = numbers[column] ?? 0;
    return Number.isNaN(value) ? Infinity : value;
  };
  const windowsBy = (column: number): Window[] => {
    const values = Float64Array.from(right, (point) => valueOf(point, column)).sort();
    return left.map((point) => {
      const value = valueOf(point, column);
      // A bigint may have been rounded on its way here.
      const rounding = Math.abs(value) * 4 * Number.EPSILON;
      const reach = Number.isFinite(value) ? reachOf(value, tolerance) * 1.000001 + rounding : 0;
      return [
        countWhile(values, (other) => other < value - reach),
        countWhile(values, (other) => other <= value + reach),
      ];
    });
  };

  let column = 0;
  const columns = left[0]!.numbers.length;
  for (let next = 0, least = Infinity; columns > 1 && next < columns; next++) {
    const work = windowsBy(next).reduce((sum, [from, to]) => sum + to - from, 0);
    if (work < least) [least, column] = [work, next];
    if (work <= left.length) break;
  }
  const order = (a: Point, b: Point): number => {
    let sign = valueOf(a, column) - valueOf(b, column);
    for (let next = 0; !sign && next < columns; next++) sign = valueOf(a, next) - valueOf(b, next);
    return sign || 0;
  };
  left.sort(order);
  right.sort(order);
  return windowsBy(column);
}

function countWhile(sorted: Float64Array, holds: (value: number) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(sorted[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface Graph {
  /** The only actual items that can fit this expected one. */
  windowOf(expected: number): Window;
  fits(expected: number, actual: number): boolean;
}

/** Grows a pairing, in place, until no larger one exists. */
export function completePairing(pairing: Pairing, actualCount: number, graph: Graph): void {
  const owners = new Int32Array(actualCount).fill(UNPAIRED);
  const free = new Pool(actualCount);
  const pair = (expected: number, actual: number): void => {
    pairing[expected] = actual;
    owners[actual] = expected;
    free.remove(actual);
  };
  const firstFit = (expected: number, pool: Pool, from = 0): number => {
    const [start, end] = graph.windowOf(expected);
    for (let i = pool.next(Math.max(start, from)); i < end; i = pool.next(i + 1)) {
      if (graph.fits(expected, i)) return i;
    }
    return UNPAIRED;
  };

  pairing.forEach((actual, expected) => actual !== UNPAIRED && pair(expected, actual));
  pairing.forEach((actual, expected) => {
    const found = actual === UNPAIRED ? firstFit(expected, free) : UNPAIRED;
    if (found !== UNPAIRED) pair(expected, found);
  });

  // Breadth first, for a chain of swaps that frees a partner. `via` leads back along it.
  const via = new Int32Array(actualCount);
  const makeRoom = (root: number, unvisited: Pool): boolean => {
    const queue = [root];
    for (const expected of queue) {
      let actual = firstFit(expected, unvisited);
      for (; actual !== UNPAIRED; actual = firstFit(expected, unvisited, actual)) {
        unvisited.remove(actual);
        via[actual] = expected;
        if (owners[actual] === UNPAIRED) break;
        queue.push(owners[actual]!);
      }
      if (actual === UNPAIRED) continue;
      while (actual !== UNPAIRED) {
        const released = pairing[via[actual]!]!;
        pair(via[actual]!, actual);
        actual = released;
      }
      return true;
    }
    return false;
  };
  for (let grew = true; grew && pairing.includes(UNPAIRED) && free.next(0) < actualCount;) {
    const unvisited = new Pool(actualCount);
    grew = false;
    for (let root = 0; root < pairing.length; root++) {
      if (pairing[root] === UNPAIRED && makeRoom(root, unvisited)) grew = true;
    }
  }
}

/** The numbers from 0 to a size, which can be scanned without passing over the removed ones. */
class Pool {
  private readonly links: Int32Array;

  constructor(size: number) {
    this.links = new Int32Array(size + 1).map((_, i) => i);
  }

  remove(item: number): void {
    this.links[item] = item + 1;
  }

  /** The first that remains from this one on, or the size. */
  next(from: number): number {
    const { links } = this;
    let item = from;
    while (links[item] !== item) {
      links[item] = links[links[item]!]!;
      item = links[item]!;
    }
    return item;
  }
}
