// Pairs expected items with actual ones in any order. Under a tolerance "near" is not transitive,
// so taking the first that fits can strand another item: this finds a maximum matching.

import type { Tolerance } from '../model/comparison';
import { indexBy } from '../system/group-by';
import { pairAsManyAsPossible, UNPAIRED, type Pairing, type Window } from './bipartite';
import { marginOf } from './tolerance';

export interface MatchCriteria<Item> {
  /** Items of different shapes never fit. */
  shapeOf(item: Item): string;
  /** Absent when the shape alone decides. */
  near?: {
    tolerance: Tolerance;
    /** The numbers that must be near each other in matching items. They narrow the search. */
    numbersOf(item: Item): number[];
    fits(expected: Item, actual: Item): boolean;
  };
}

export function pairUp<Item>(
  expected: Item[],
  actual: Item[],
  { shapeOf, near }: MatchCriteria<Item>,
): Pairing {
  const byShape = (items: Item[]): Map<string, number[]> =>
    indexBy(items.keys(), (index) => [shapeOf(items[index]!)]);
  const candidates = byShape(actual);
  const pairing = new Int32Array(expected.length).fill(UNPAIRED);
  for (const [shape, wanted] of byShape(expected)) {
    const found = candidates.get(shape) ?? [];
    if (!near) {
      wanted.forEach((item, i) => (pairing[item] = found[i] ?? UNPAIRED));
      continue;
    }
    const left = wanted.map((index) => pointOf(index, near.numbersOf(expected[index]!)));
    const right = found.map((index) => pointOf(index, near.numbersOf(actual[index]!)));
    // A little wider than the tolerance, since a bigint may have been rounded on its way here.
    const reachOf = (value: number): number =>
      Number.isFinite(value)
        ? marginOf(value, near.tolerance) * 1.000001 + Math.abs(value) * 1e-15
        : 0;
    const windows = sortIntoWindows(left, right, reachOf);
    const partners = new Int32Array(left.length).fill(UNPAIRED);
    pairAsManyAsPossible(partners, {
      actualCount: right.length,
      windowOf: (i) => windows[i]!,
      // The numbers are a quick test before the real one.
      fits: (i, j) =>
        !left[i]!.numbers.some(
          (each, k) => Math.abs(each - right[j]!.numbers[k]!) > reachOf(each),
        ) && near.fits(expected[left[i]!.index]!, actual[right[j]!.index]!),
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

interface Point {
  index: number;
  numbers: number[];
}

/** Makes an item sortable: NaN becomes Infinity, and an item with no numbers gets a 0. */
function pointOf(index: number, numbers: number[]): Point {
  const sortable = numbers.map((each) => (Number.isNaN(each) ? Infinity : each));
  return { index, numbers: sortable.length > 0 ? sortable : [0] };
}

/** Sorts both sides by their most selective number, and gives each left one's range of candidates. */
function sortIntoWindows(left: Point[], right: Point[], reachOf: (of: number) => number): Window[] {
  const valueOf = ({ numbers }: Point, column: number): number => numbers[column]!;
  const windowsBy = (column: number): Window[] => {
    const values = new Float64Array(right.map((point) => valueOf(point, column))).sort();
    return left.map((point) => {
      const value = valueOf(point, column);
      const [least, most] = [value - reachOf(value), value + reachOf(value)];
      return [countWhile(values, (one) => one < least), countWhile(values, (one) => one <= most)];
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
