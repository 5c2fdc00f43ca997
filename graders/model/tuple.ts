// A tuple is an array with a mark, so that a check's deep equality treats it as any other array.

export function asTuple<Items extends unknown[]>(items: Items): Items {
  return Object.defineProperty(items, 'isTuple', { value: true });
}

export function isTuple(value: unknown): boolean {
  return Array.isArray(value) && 'isTuple' in value;
}
