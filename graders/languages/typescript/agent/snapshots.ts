// Describes values for a recording. It runs no getter, proxy or method that the student's code could have made.

import { types } from 'node:util';
import type { TraceValue } from '../../../model/trace';
import type { WireState } from '../../../runtime/protocol/messages';
import type { Readers } from '../probes';
import { isObject } from './realm';

/** In one snapshot, and in one object. */
const MOST_VALUES = 500;
const MOST_CHILDREN = 100;
const LONGEST_TEXT = 200;

type Opened = Omit<WireState, 'id' | 'values' | 'more'> & { children: unknown[]; size: number };

/** By prototype, how to read an object's `#private` fields. */
export const privateFields = new WeakMap<object, (object: never) => Readers>();
const known = new WeakMap<object, { id: number; sent?: string }>();
let count = 0;

const lengthOfTyped = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  'length',
)?.get as () => number;

/** Each value as a text or a number, and the states that have changed of all that they reach. */
export function snapshot(roots: unknown[]): { values: TraceValue[]; objects: WireState[] } {
  const queue = new Set<object>();
  const describe = (value: unknown): TraceValue => {
    const text = textOf(value);
    if (text !== undefined) return text;
    const object = value as object;
    if (!known.has(object)) known.set(object, { id: count++ });
    queue.add(object);
    return known.get(object)?.id as number;
  };

  const values = roots.map(describe);
  const objects: WireState[] = [];
  let room = MOST_VALUES;
  for (const object of queue) {
    const { children, size, ...looks } = open(object, Math.min(room, MOST_CHILDREN));
    room -= children.length;
    const entry = known.get(object) as { id: number; sent?: string };
    const more = size > children.length ? size - children.length : undefined;
    const state = { id: entry.id, ...looks, values: children.map(describe), more };
    const json = JSON.stringify(state);
    if (json !== entry.sent) objects.push(state);
    entry.sent = json;
  }
  return { values, objects };
}

/** The variables that have a value. */
export function readAll(readers: Readers): [string, unknown][] {
  return Object.entries(readers).flatMap(([name, read]): [string, unknown][] => {
    try {
      return [[name, read()]];
    } catch {
      return [];
    }
  });
}

/** Not a function, nor a class without static fields. */
export function isData(value: unknown): boolean {
  return typeof value !== 'function' || textOf(value) === undefined;
}

/** Undefined for what has fields or items. */
function textOf(value: unknown): string | undefined {
  if (typeof value === 'string')
    return JSON.stringify(value.slice(0, LONGEST_TEXT)) + (value.length > LONGEST_TEXT ? '…' : '');
  if (typeof value === 'bigint')
    return BigInt.asIntN(600, value) === value ? `${value}n` : '<a very large bigint>';
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : String(value);
  if (types.isProxy(value)) return '<Proxy>';
  if (typeof value === 'function')
    return Object.keys(value).length > 0 ? undefined : `<function ${wordAt(value, 'name')}>`;
  if (types.isDate(value)) return dateText(Date.prototype.getTime.call(value));
  if (types.isRegExp(value)) return `/${Reflect.get(RegExp.prototype, 'source', value)}/`;
  if (types.isNativeError(value))
    return `${classOf(value)}(${textOf(wordAt(value, 'message')) as string})`;
  // The fields of a stream or a timer are Node's own business.
  const isOfNode = Object.hasOwn(value, '_events') || Object.hasOwn(value, '_idleTimeout');
  const isClosed = types.isPromise(value) || types.isGeneratorObject(value);
  return isOfNode || isClosed || types.isModuleNamespaceObject(value)
    ? `<${classOf(value) || 'object'}>`
    : undefined;
}

function dateText(time: number): string {
  return Number.isNaN(time) ? 'Invalid Date' : new Date(time).toISOString();
}

function open(object: object, room: number): Opened {
  if (Array.isArray(object) || types.isTypedArray(object)) {
    const size = Array.isArray(object) ? object.length : lengthOfTyped.call(object);
    const children = Array.from({ length: Math.min(size, room) }, (_, at) => ownValue(object, at));
    return { open: '[', close: ']', children, size };
  }
  if (types.isSet(object)) {
    const children = first(Set.prototype.values.call(object), room);
    return {
      open: 'Set {',
      close: '}',
      children,
      size: Reflect.get(Set.prototype, 'size', object),
    };
  }
  if (types.isMap(object)) {
    const keys = first(Map.prototype.keys.call(object), room);
    const names = keys.map((key) => textOf(key) ?? `<${classOf(key as object)}>`);
    const children = first(Map.prototype.values.call(object), room);
    const size = Reflect.get(Map.prototype, 'size', object);
    return { open: 'Map {', close: '}', names, between: ' => ', children, size };
  }
  const keys = Object.keys(object);
  const hidden = prototypesOf(object).flatMap((prototype) =>
    readAll(privateFields.get(prototype)?.(object as never) ?? {}),
  );
  const fields = keys
    .slice(0, room)
    .filter((key) => 'value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}))
    .map((key): [string, unknown] => [key, ownValue(object, key)])
    .concat(hidden)
    .slice(0, room);
  const name = typeof object === 'function' ? `class ${wordAt(object, 'name')}` : classOf(object);
  return {
    open: name === 'Object' || name === '' ? '{' : `${name} {`,
    close: '}',
    names: fields.map(([key]) => key.slice(0, LONGEST_TEXT)),
    between: ': ',
    isRecord: true,
    children: fields.map(([, value]) => value),
    size: Math.max(fields.length, keys.length > room ? keys.length : 0),
  };
}

function first(items: Iterable<unknown>, most: number): unknown[] {
  const found = [];
  for (const item of items) {
    if (found.length >= most) break;
    found.push(item);
  }
  return found;
}

function prototypesOf(object: object): object[] {
  const prototype: unknown = Object.getPrototypeOf(object);
  return isObject(prototype) && !types.isProxy(prototype)
    ? [prototype, ...prototypesOf(prototype)]
    : [];
}

function classOf(object: object): string {
  return wordAt(ownValue(prototypesOf(object)[0], 'constructor'), 'name');
}

function wordAt(object: unknown, key: string): string {
  const value = ownValue(object, key);
  return typeof value === 'string' ? value : '';
}

function ownValue(object: unknown, key: string | number): unknown {
  if (!isObject(object) || types.isProxy(object)) return undefined;
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}
