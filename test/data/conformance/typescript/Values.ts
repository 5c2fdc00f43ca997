import { Refusal } from './Counter';

export function echo(value: unknown) { return value; }
export function negate(value: boolean) { return !value; }
export function add(a: number, b: number) { return a + b; }
export function half(value: number) { return value / 2; }
export function successor(value: bigint) { return value + 1n; }
export function specials() { return [NaN, Infinity, -Infinity]; }
export function firstLetter(text: string) { return text[0]; }
export function isVowel(letter: string) { return 'aeiou'.includes(letter); }
export function nothing() {}
export function grid() { return [[1, 2], [3]]; }
export function words() { return ['a', 'b']; }
export function ages() { return new Map([['a', 1], ['b', 2]]); }
export function primes() { return new Set([2, 3, 5]); }
export function sortInPlace(numbers: number[]) { numbers.sort((a, b) => a - b); }
export function markCorner(grid: number[][]) { grid[0][0] = 9; }
export function append(words: string[], word: string) { words.push(word); }
export function put(map: Map<string, number>, key: string, value: number) { map.set(key, value); }
export function include(set: Set<number>, value: number) { set.add(value); }
export function appendThenThrow(words: string[]) { words.push('late'); throw new Refusal('no'); }
export function foreign() { return new WeakMap(); }

export function nested(depth: number) {
  let value: unknown = 0;
  for (let i = 0; i < depth; i++) value = [value];
  return value;
}

export function cyclic() {
  const list: unknown[] = [];
  list.push(list);
  return list;
}

export function zeros(count: number) { return new Array(count).fill(0); }

export async function eventually(value: number) {
  await new Promise((resolve) => setTimeout(resolve, 1));
  if (value < 0) throw new Refusal('negative');
  return value;
}

export async function failUnseen() {
  void eventually(-1);
  await new Promise((resolve) => setTimeout(resolve, 30));
}
