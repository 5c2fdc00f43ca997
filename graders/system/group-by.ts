export type Group<Value> = [Value, ...Value[]];

/** Each value under each of its keys, once. Keys and values keep their order. */
export function indexBy<Value, Key>(
  values: Iterable<Value>,
  keysOf: (value: Value) => Key[],
): Map<Key, Group<Value>> {
  const index = new Map<Key, Group<Value>>();
  for (const value of values) {
    for (const key of new Set(keysOf(value))) {
      const group = index.get(key);
      if (group) group.push(value);
      else index.set(key, [value]);
    }
  }
  return index;
}

/** The values that share a key, in the order of first appearance. */
export function groupBy<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown,
): Group<Value>[] {
  return [...indexBy(values, (value) => [keyOf(value)]).values()];
}
