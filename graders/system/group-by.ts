export type Group<Value> = [Value, ...Value[]];

/** Each value under each of its keys, once. Keys and values keep their order. */
export function indexBy<Value, Key>(
  values: Iterable<Value>,
  keysOf: (value: Value) => Key[],
): Map<Key, Group<Value>> {
  const index = new Map<Key, Group<Value>>();
  for (const value of values) {
    const keys = keysOf(value);
    for (const key of keys.length > 1 ? new Set(keys) : keys) addTo(index, key, value);
  }
  return index;
}

/** The values that share a key, in the order of first appearance. */
export function groupBy<Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => unknown,
): Group<Value>[] {
  const groups = new Map<unknown, Group<Value>>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return [...groups.values()];
}

/** Gives a function that finds the items with a text of the same key. An empty key finds none. */
export function lookup<Item>(
  items: Item[],
  textsOf: (item: Item) => string[],
  keyOf: (text: string) => string,
): (text: string) => Item[] {
  let index: Map<string, Item[]> | undefined;
  return (text) => {
    // Most lookups are never used, and a gradebook may have 100,000 rows.
    index ??= indexBy(items, (item) => textsOf(item).map((one) => keyOf(one)));
    const key = keyOf(text);
    return (key !== '' && index.get(key)) || [];
  };
}

/** A long list in short ones: for work that is slow item by item, and too large all at once. */
export function* inBatches<Value>(values: Value[], size = 50): Iterable<Value[]> {
  for (let start = 0; start < values.length; start += size) yield values.slice(start, start + size);
}

function addTo<Value, Key>(index: Map<Key, Group<Value>>, key: Key, value: Value): void {
  const group = index.get(key);
  if (group) group.push(value);
  else index.set(key, [value]);
}
