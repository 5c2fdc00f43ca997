// Values to and from the wire, and the objects that stay behind as handles.

import { types } from 'node:util';
import {
  MAX_REPLY_BYTES,
  MAX_VALUE_DEPTH,
  MAX_VALUE_ITEMS,
} from '../../../runtime/protocol/messages';
import type { Request, Wire, WireHandle } from '../../../runtime/protocol/messages';
import * as classes from './classes';
import { ProtocolError, Refusal } from './failures';
import { labelOf } from './members';
import {
  type Callable,
  isClass,
  isObject,
  isRecord,
  lineage,
  listOf,
  pristine,
  world,
} from './realm';

const TYPED_ARRAY: unknown = Object.getPrototypeOf(world.Uint8Array.prototype);
const FUNCTION_PROTOTYPE = world.Function.prototype;

/** How the grader answers a callback. */
export type Return = Extract<Request, { op: 'return' }>;

/** What is left of the limits while one value is encoded. */
interface Budget {
  items: number;
  characters: number;
  /** The collections that enclose the current one. */
  path: unknown[];
}

const objects = new Map<number, unknown>();
const numbers = new Map<unknown, number>();
/** The grader's functions, by their numbers, and the way back. */
const functions = new Map<number, Callable>();
const wires = new WeakMap<object, Wire>();

let callBack: (callback: number, args: Wire[]) => Return;

export function install(askGrader: typeof callBack): void {
  callBack = askGrader;
}

export function hasFunctions(): boolean {
  return functions.size > 0;
}

export function reset(): void {
  objects.clear();
  numbers.clear();
  functions.clear();
}

export function object(handle: number): object {
  if (!objects.has(handle)) throw new ProtocolError(`There is no handle ${handle}.`);
  return Object(objects.get(handle)) as object;
}

export function decode(wire: Wire): unknown {
  if (typeof wire !== 'object' || wire === null) return wire;
  if (Array.isArray(wire)) return listOf(wire.map(decode));
  if ('handle' in wire) return objects.get(wire.handle) ?? object(wire.handle);
  if ('int' in wire) return BigInt(wire.int);
  if ('float' in wire) return Number(wire.float);
  if ('class' in wire) return classes.find(wire.class);
  if ('as' in wire) {
    const value = decode(wire.value);
    return wire.as === 'double' || wire.as === 'float' ? Number(value) : value;
  }
  if ('set' in wire) return adopted(new Set(wire.set.map(decode)), pristine.Set);
  if ('map' in wire)
    return adopted(
      new Map(wire.map.map(([key, item]) => [decode(key), decode(item)])),
      pristine.Map,
    );
  if ('tuple' in wire) return decode(wire.tuple);
  if ('function' in wire) return functions.get(wire.function) ?? functionFor(wire);
  if ('undefined' in wire) return undefined;
  const record = Object.fromEntries(wire.object.map(([key, item]) => [key, decode(item)]));
  return adopted(record, pristine.Object);
}

export function encode(value: unknown): Wire {
  return encodeWithin(value, {
    items: MAX_VALUE_ITEMS,
    characters: MAX_REPLY_BYTES,
    path: [],
  });
}

export function encodeEntries(record: object): Wire {
  return encode(adopted(new Map(Object.entries(record)), pristine.Map));
}

/** The final state of the arguments that were collections, if any was. */
export function copyBack(wires: Wire[], args: unknown[]): Wire[] | undefined {
  const states = wires.map((wire, index) => {
    if (typeof wire !== 'object' || wire === null) return null;
    if ('object' in wire) return encodeEntries(args[index] as object);
    return Array.isArray(wire) || 'tuple' in wire || 'map' in wire || 'set' in wire
      ? encode(args[index])
      : null;
  });
  return states.some((state) => state !== null) ? states : undefined;
}

export function handle(value: unknown): WireHandle {
  let handle = numbers.get(value);
  if (handle === undefined) {
    handle = objects.size + 1;
    numbers.set(value, handle);
    objects.set(handle, value);
  }
  const isIterable = isObject(value) && (Symbol.iterator in value || Symbol.asyncIterator in value);
  return {
    handle,
    type: labelOf(value),
    iterable: isIterable || undefined,
    record: isRecord(value) || undefined,
    callable: (typeof value === 'function' && !isClass(value)) || undefined,
  };
}

function functionFor(wire: { function: number; arity: number }): Callable {
  const callback: Callable = (...args) => {
    const answer = callBack(wire.function, encode(listOf(args)) as Wire[]);
    if ('thrown' in answer) throw errorOf(answer.thrown);
    return decode(answer.value);
  };
  Object.defineProperty(callback, 'length', { value: wire.arity });
  Object.setPrototypeOf(callback, FUNCTION_PROTOTYPE);
  functions.set(wire.function, callback);
  wires.set(callback, wire);
  return callback;
}

function encodeWithin(value: unknown, budget: Budget): Wire {
  switch (typeof value) {
    case 'undefined':
      return { undefined: true };
    case 'boolean':
      return value;
    case 'string':
      if ((budget.characters -= value.length) < 0) throw tooMuch('is too large');
      return value;
    case 'number':
      return Number.isSafeInteger(value) ? value : { float: String(value) };
    case 'bigint':
      return Number.isSafeInteger(Number(value)) ? Number(value) : { int: String(value) };
    case 'function':
      return wires.get(value) ?? handle(value);
    default:
      return value === null ? null : (encodeCollection(value, budget) ?? handle(value));
  }
}

// An instance of a subclass has the student's methods, so it is not a plain collection.
function encodeCollection(value: unknown, budget: Budget): Wire | undefined {
  if (!isObject(value)) return undefined;
  const prototype: unknown = Object.getPrototypeOf(value);
  const within = <T>(size: number, read: (encode: (item: unknown) => Wire) => T): T => {
    if (budget.path.includes(value)) throw tooMuch('contains itself');
    if (budget.path.length >= MAX_VALUE_DEPTH)
      throw tooMuch(`nests more than ${MAX_VALUE_DEPTH} deep`);
    if ((budget.items -= size) < 0)
      throw tooMuch(`is too large: it has more than ${MAX_VALUE_ITEMS} items`);
    budget.path.push(value);
    const result = read((item) => encodeWithin(item, budget));
    budget.path.pop();
    return result;
  };

  if (isPlainList(value, prototype)) {
    const { length } = value;
    return within(length, (encode) => Array.from({ length }, (_, index) => encode(value[index])));
  }
  if (types.isMap(value) && prototype === pristine.Map.prototype) {
    const entries = [...Map.prototype.entries.call(value)];
    return within(entries.length, (encode) => ({
      map: entries.map(([key, item]): [Wire, Wire] => [encode(key), encode(item)]),
    }));
  }
  if (types.isSet(value) && prototype === pristine.Set.prototype) {
    const items = [...Set.prototype.values.call(value)];
    return within(items.length, (encode) => ({ set: items.map((item) => encode(item)) }));
  }
  return undefined;
}

/** Makes a collection the student's once it is filled, since their code may have changed its methods. */
function adopted(collection: object, type: { prototype: object }): unknown {
  return Object.setPrototypeOf(collection, type.prototype);
}

function errorOf({ type, message }: { type: string; message: string }): unknown {
  const kind = type.endsWith('Error') && (Reflect.get(world, type) as ErrorConstructor | undefined);
  const isKnown = kind && kind.prototype instanceof pristine.Error && type !== 'AggregateError';
  return new (isKnown ? kind : pristine.Error)(message);
}

function isPlainList(value: object, prototype: unknown): value is ArrayLike<unknown> {
  if (Array.isArray(value)) return prototype === pristine.Array.prototype;
  return (
    types.isTypedArray(value) &&
    (prototype === Buffer.prototype || lineage(value)[2] === TYPED_ARRAY)
  );
}

function tooMuch(problem: string): Refusal {
  return new Refusal({
    status: 'limit',
    message: `The value ${problem}, so it cannot be checked.`,
  });
}
