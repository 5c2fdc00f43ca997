import { asTuple, isTuple } from '../../model/tuple';
import {
  type ForcedType,
  MAX_VALUE_DEPTH,
  type Shape,
  type Wire,
  type WireHandle,
} from '../protocol/messages';

/** A value that a check wants passed as one particular type. */
export class Forced {
  /** The array or table that was last made of it, which the student's code may have changed. */
  passedAs?: unknown;

  constructor(
    readonly type: ForcedType,
    readonly value: unknown,
  ) {}
}

const force =
  (type: ForcedType) =>
  // Typed as the value itself, so that it fits wherever a check would pass that.
  <T extends number | bigint | string>(value: T): T =>
    new Forced(type, value) as unknown as T;

const shaped =
  (shape: Shape) =>
  <T extends object>(value: T): T =>
    new Forced(shape, value) as unknown as T;

/** Chooses among Java's overloads. `copy` passes an equal string that is not interned. */
export const as = {
  byte: force('byte'),
  short: force('short'),
  int: force('int'),
  long: force('long'),
  float: force('float'),
  double: force('double'),
  char: force('char'),
  copy: force('copy'),
  array: shaped('array'),
  series: shaped('series'),
  frame: shaped('frame'),
  /** A tuple in Python, and a list elsewhere. */
  tuple: <Items extends readonly unknown[]>(items: Items): Items =>
    asTuple([...items]) as unknown as Items,
};

/** `reference` gives the wire form of a stand-in, a function or `undefined`, and nothing for anything else. */
export function encode(
  value: unknown,
  reference: (value: object | undefined) => Wire | undefined,
  depth = 0,
): Wire {
  if (value === null) return null;
  if (value === undefined) return reference(value) ?? null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint') {
    return Number.isSafeInteger(Number(value)) ? Number(value) : { int: String(value) };
  }
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { float: '-0' };
    return Number.isSafeInteger(value) ? value : { float: String(value) };
  }
  const standIn = typeof value === 'symbol' ? undefined : reference(value);
  if (standIn !== undefined) return standIn;
  if (depth > MAX_VALUE_DEPTH)
    throw new TypeError('An argument is nested too deeply, or holds itself.');

  const item = (inner: unknown): Wire => encode(inner, reference, depth + 1);
  if (value instanceof Forced) return { as: value.type, value: item(value.value) };
  if (Array.isArray(value))
    return isTuple(value) ? { tuple: Array.from(value, item) } : Array.from(value, item);
  if (value instanceof Set) return { set: Array.from(value, item) };
  if (value instanceof Map) return { map: Array.from(value, ([k, v]) => [item(k), item(v)]) };
  if (isPlainObject(value)) return { object: Object.entries(value).map(([k, v]) => [k, item(v)]) };
  const kind = typeof value === 'object' ? `A ${value.constructor.name}` : `A ${typeof value}`;
  throw new TypeError(`${kind} cannot be passed to the student's code.`);
}

/** A returned collection is a snapshot, so changing it is a mistake that should be heard of. */
export function decode(
  wire: Wire,
  resolve: (wire: WireHandle | { function: number }) => unknown,
  frozen = true,
): unknown {
  if (typeof wire !== 'object' || wire === null) return wire;
  const item = (inner: Wire): unknown => decode(inner, resolve, frozen);
  const done = frozen ? freeze : <T>(collection: T): T => collection;

  if (Array.isArray(wire)) return done(wire.map(item));
  if ('tuple' in wire) return done(asTuple(wire.tuple.map(item)));
  if ('handle' in wire || 'function' in wire) return resolve(wire);
  if ('undefined' in wire) return null;
  if ('float' in wire) return Number(wire.float);
  if ('int' in wire)
    return Number.isSafeInteger(Number(wire.int)) ? Number(wire.int) : BigInt(wire.int);
  if ('set' in wire) return done(new Set(wire.set.map(item)));
  if ('map' in wire) return done(new Map(wire.map.map(([k, v]) => [item(k), item(v)])));
  throw new TypeError('Only the grader sends such values.');
}

/** Makes a collection that was passed in hold what the student's code left in its copy. */
export function copyBack(
  original: unknown,
  changed: unknown,
  isStandIn: (v: unknown) => boolean,
): unknown {
  if (isStandIn(original)) return changed;
  if (original instanceof Forced && isStandIn(changed)) original.passedAs = changed;
  if (isStandIn(changed) || Object.isFrozen(original)) return changed;
  const inner = (before: unknown, after: unknown): unknown => copyBack(before, after, isStandIn);

  if (Array.isArray(original) && Array.isArray(changed) && isTuple(original) === isTuple(changed)) {
    // A grid whose rows are one array was passed as separate rows, which may now differ.
    const seen = new Set<unknown>();
    changed.forEach((item, index) => {
      const before = original[index];
      if (typeof before === 'object' && seen.has(before)) original[index] = item;
      else original[index] = inner(before, item);
      if (typeof before === 'object') seen.add(before);
    });
    original.length = changed.length;
  } else if (original instanceof Set && changed instanceof Set) {
    original.clear();
    for (const item of changed) original.add(item);
  } else if (original instanceof Map && changed instanceof Map) {
    const before = new Map(original);
    original.clear();
    for (const [key, value] of changed) original.set(key, inner(before.get(key), value));
  } else if (isPlainObject(original) && changed instanceof Map) {
    for (const key of Object.keys(original)) if (!changed.has(key)) delete original[key];
    for (const [key, value] of changed) {
      const before = Object.hasOwn(original, key) ? original[key] : undefined;
      // Assigning to a key named `__proto__` would set the prototype.
      const entry = { [key]: inner(before, value) };
      Object.defineProperties(original, Object.getOwnPropertyDescriptors(entry));
    }
  } else {
    return changed;
  }
  return original;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function freeze<T extends object>(collection: T): T {
  if (!Array.isArray(collection)) {
    for (const name of ['set', 'add', 'delete', 'clear']) {
      if (name in collection) Object.defineProperty(collection, name, { value: refuseChange });
    }
  }
  return Object.freeze(collection);
}

function refuseChange(): never {
  throw new TypeError('A returned collection is a snapshot, and cannot be changed.');
}
