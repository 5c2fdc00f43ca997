// The items of a manual case, and what they come to.

import type { Case, RubricItem } from './exercise';
import { Fraction } from './fraction';

/** Names are compared as people type them into a spreadsheet. */
export function foldName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase();
}

/** The item that has this name, or had it. */
export function itemNamed(name: string, items: RubricItem[] = []): RubricItem | undefined {
  const folded = foldName(name);
  return items.find((item) => namesOf(item).includes(folded));
}

/** What is wrong with a case's items, each with the index of the item. */
export function problemsOfItems(items: RubricItem[]): [index: number, message: string][] {
  const first = items.find(({ points }) => points !== 0);
  return items.flatMap((item, index): [number, string][] => {
    const taken = namesOf(item).find((name) => itemNamed(name, items) !== item);
    if (item.name.trim() === '') return [[index, 'An item needs a name.']];
    if (taken !== undefined) {
      const { name } = itemNamed(taken, items)!;
      const why =
        foldName(name) === taken ? 'has this name' : 'had this name, and marks may use it';
      return [[index, `The item "${name}" ${why}. Choose another.`]];
    }
    if (item.points * (first?.points ?? 0) >= 0) return [];
    const message = `"${first!.name}" is worth ${first!.points} and "${item.name}" ${item.points}. Negative items count down from the case's points and positive ones up from 0, so one case cannot have both. Give each kind a case of its own.`;
    return [[index, message]];
  });
}

/** The points of a case in which these items were given, and whether each of them counts. */
export function tally(
  { points, items = [] }: Case,
  given: RubricItem[],
): { points: number; counts: boolean[] } {
  const uses = new Map<RubricItem, number>();
  const counts = given.map((item) => {
    uses.set(item, (uses.get(item) ?? 0) + 1);
    return uses.get(item)! <= (item.most ?? Infinity);
  });
  const start = items.some((item) => item.points > 0) ? 0 : points;
  const terms = [start, ...given.filter((_, index) => counts[index]).map((item) => item.points)];
  const sum = Fraction.sum(terms.map((term) => Fraction.of(term)));
  return { points: Math.min(Math.max(sum.toNumber(), 0), points), counts };
}

function namesOf({ name, formerly = [] }: RubricItem): string[] {
  return [name, ...formerly].map(foldName);
}
