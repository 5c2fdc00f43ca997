// Java's names for what JavaScript does in its own way, so that one script serves both.

import { type Callable, isClass } from './realm';

/** For an object with no member of that name. */
export function fallback(value: object, name: string): Callable | undefined {
  if (name === 'compare' && typeof value === 'function' && !isClass(value))
    return (a, b) => value(a, b);
  if (name !== 'iterator') return undefined;
  const open: unknown = Reflect.get(value, Symbol.iterator);
  return typeof open === 'function' ? () => new Iterator(open.call(value)) : undefined;
}

/** One that can say whether it has a next item. */
class Iterator {
  readonly #items: globalThis.Iterator<unknown>;
  #ahead?: IteratorResult<unknown>;

  constructor(items: globalThis.Iterator<unknown>) {
    this.#items = items;
  }

  hasNext(): boolean {
    return !(this.#ahead ??= this.#items.next()).done;
  }

  next(): unknown {
    if (!this.hasNext()) throw new RangeError('The iterator has no more items.');
    const item: unknown = this.#ahead?.value;
    this.#ahead = undefined;
    return item;
  }

  *[Symbol.iterator](): Generator<unknown> {
    while (this.hasNext()) yield this.next();
  }
}
