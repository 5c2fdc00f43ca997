// Pairs expected items with actual ones in any order. Under a tolerance "near" is not transitive,
// so taking the first that fits can strand another item: this finds a maximum matching.

import type { Tolerance } from '../model/comparison';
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
  criteria: MatchCriteria<Item>,
): Pairing {
  const groups = new Map<string, { wanted: number[]; found: number[] }>();
  expected.forEach((item, i) => {
    const shape = criteria.shapeOf(item);
    const group = groups.get(shape);
    if (group) group.wanted.push(i);
    else groups.set(shape, { wanted: [i], found: [] });
  });
  actual.forEach((item, i) => groups.get(criteria.shapeOf(item))?.found.push(i));

  const pairing = new Int32Array(expected.length).fill(UNPAIRED);
  const { near } = criteria;
  for (const { wanted, found } of groups.values()) {
    if (!near) {
      wanted.forEach((item, i) => (pairing[item] = found[i] ?? UNPAIRED));
      continue;
    }
    const left = wanted.map((index) =>
      boxOf(index, near.numbersOf(expected[index]!), near.tolerance),
    );
    const right = found.map((index) => pointOf(index, near.numbersOf(actual[index]!)));
    const windows = sortIntoWindows(left, right);
    const partners = new Int32Array(left.length).fill(UNPAIRED);
    pairAsManyAsPossible(partners, {
      actualCount: right.length,
      windowOf: (i) => windows[i]!,
      fits: (i, j) =>
        encloses(left[i]!, right[j]!) &&
        near.fits(expected[left[i]!.index]!, actual[right[j]!.index]!),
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

/** A bounding box around an expected item's numbers: a quick test before `fits`. */
interface Box extends Point {
  margins: number[];
}

/** Makes an item sortable: NaN becomes Infinity, and an item with no numbers gets a 0. */
function pointOf(index: number, numbers: number[]): Point {
  const sortable = numbers.map((each) => (Number.isNaN(each) ? Infinity : each));
  return { index, numbers: sortable.length > 0 ? sortable : [0] };
}

function boxOf(index: number, values: number[], tolerance: Tolerance): Box {
  const { numbers } = pointOf(index, values);
  // A little wider than the tolerance, since a bigint may have been rounded on its way here.
  const margins = numbers.map((each) =>
    Number.isFinite(each) ? marginOf(each, tolerance) * 1.000001 + Math.abs(each) * 1e-15 : 0,
  );
  return { index, numbers, margins };
}

function encloses({ numbers, margins }: Box, point: Point): boolean {
  return !numbers.some((each, i) => Math.abs(each - point.numbers[i]!) > margins[i]!);
}

/** Sorts both sides by their most selective number, and gives each box's range of candidates. */
function sortIntoWindows(left: Box[], right: Point[]): Window[] {
  const valueOf = ({ numbers }: Point, column: number): number => numbers[column]!;
  const windowsBy = (column: number): Window[] => {
    const values = new Float64Array(right.map((point) => valueOf(point, column))).sort();
    return left.map((region) => {
      const [value, reach] = [valueOf(region, column), region.margins[column]!];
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
