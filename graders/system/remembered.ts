interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
  delete(key: Key): unknown;
}

/** Makes each key's value once. A failure is forgotten unless it `isPermanent`, so that the next caller tries again. */
export function remembered<Key, Value>(
  known: Store<Key, Promise<Value>>,
  key: Key,
  make: () => Promise<Value>,
  isPermanent: (error: unknown) => boolean = () => false,
): Promise<Value> {
  let value = known.get(key);
  if (!value) {
    known.set(key, (value = make()));
    value.catch((error) => isPermanent(error) || known.delete(key));
  }
  return value;
}
