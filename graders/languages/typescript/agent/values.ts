import { types } from 'node:util';
import {
  MAX_REPLY_BYTES,
  MAX_VALUE_DEPTH,
  MAX_VALUE_ITEMS,
} from '../../../runtime/protocol/messages';
import type { Wire, WireHandle } from '../../../runtime/protocol/messages';
import { Refusal } from './failures';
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

/** The grader's mistake, or ours, and never the student's. */
export class ProtocolError extends Error {}

/** What is left of the limits while one value is encoded. */
interface Budget {
  items: number;
  characters: number;
  /** The collections that enclose the current one. */
  path: unknown[];
}

/** Values to and from the wire, and the objects that stay behind as handles. */
export class Values {
  private readonly objects = new Map<number, unknown>();
  private readonly numbers = new Map<unknown, number>();
  private lastHandle = 0;
  /** The grader's functions, by their numbers, and the way back. */
  private readonly functions = new Map<number, Callable>();
  private readonly wires = new WeakMap<object, Wire>();

  constructor(
    private readonly findClass: (name: string) => object,
    private readonly callBack: (number: number, args: unknown[]) => unknown,
  ) {}

  get hasFunctions(): boolean {
    return this.functions.size > 0;
  }

  reset(): void {
    this.objects.clear();
    this.numbers.clear();
    this.functions.clear();
    this.lastHandle = 0;
  }

  object(handle: number): object {
    if (!this.objects.has(handle)) throw new ProtocolError(`There is no handle ${handle}.`);
    return Object(this.objects.get(handle)) as object;
  }

  decode(wire: Wire): unknown {
    if (typeof wire !== 'object' || wire === null) return wire;
    if (Array.isArray(wire)) return listOf(wire.map((item) => this.decode(item)));
    if ('handle' in wire) return this.objects.get(wire.handle) ?? this.object(wire.handle);
    if ('int' in wire) return BigInt(wire.int);
    if ('float' in wire) return Number(wire.float);
    if ('class' in wire) return this.findClass(wire.class);
    if ('as' in wire) {
      const value = this.decode(wire.value);
      return wire.as === 'double' || wire.as === 'float' ? Number(value) : value;
    }
    if ('set' in wire) {
      const set = new pristine.Set();
      for (const item of wire.set) Set.prototype.add.call(set, this.decode(item));
      return set;
    }
    if ('map' in wire) {
      const map = new pristine.Map();
      for (const [key, item] of wire.map)
        Map.prototype.set.call(map, this.decode(key), this.decode(item));
      return map;
    }
    if ('tuple' in wire) return this.decode(wire.tuple);
    if ('function' in wire) return this.functions.get(wire.function) ?? this.functionFor(wire);
    if ('undefined' in wire) return undefined;
    const record = Object.fromEntries(wire.object.map(([key, item]) => [key, this.decode(item)]));
    return Object.setPrototypeOf(record, pristine.Object.prototype);
  }

  encode(value: unknown): Wire {
    return this.encodeWithin(value, {
      items: MAX_VALUE_ITEMS,
      characters: MAX_REPLY_BYTES,
      path: [],
    });
  }

  encodeEntries(record: object): Wire {
    const map = new pristine.Map();
    for (const [key, item] of Object.entries(record)) Map.prototype.set.call(map, key, item);
    return this.encode(map);
  }

  /** The final state of the arguments that were collections, if any was. */
  copyBack(wires: Wire[], args: unknown[]): Wire[] | undefined {
    const states = wires.map((wire, index) => {
      if (typeof wire !== 'object' || wire === null) return null;
      if ('object' in wire) return this.encodeEntries(args[index] as object);
      return Array.isArray(wire) || 'tuple' in wire || 'map' in wire || 'set' in wire
        ? this.encode(args[index])
        : null;
    });
    return states.some((state) => state !== null) ? states : undefined;
  }

  handle(value: unknown): WireHandle {
    let handle = this.numbers.get(value);
    if (handle === undefined) {
      handle = ++this.lastHandle;
      this.numbers.set(value, handle);
      this.objects.set(handle, value);
    }
    const isIterable =
      isObject(value) && (Symbol.iterator in value || Symbol.asyncIterator in value);
    return {
      handle,
      type: labelOf(value),
      iterable: isIterable || undefined,
      record: isRecord(value) || undefined,
      callable: (typeof value === 'function' && !isClass(value)) || undefined,
    };
  }

  private functionFor(wire: { function: number; arity: number }): Callable {
    const callback: Callable = (...args) => this.callBack(wire.function, args);
    Object.defineProperty(callback, 'length', { value: wire.arity });
    Object.setPrototypeOf(callback, FUNCTION_PROTOTYPE);
    this.functions.set(wire.function, callback);
    this.wires.set(callback, wire);
    return callback;
  }

  private encodeWithin(value: unknown, budget: Budget): Wire {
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
        return this.wires.get(value) ?? this.handle(value);
      default:
        return value === null ? null : (this.encodeCollection(value, budget) ?? this.handle(value));
    }
  }

  // An instance of a subclass has the student's methods, so it is not a plain collection.
  private encodeCollection(value: unknown, budget: Budget): Wire | undefined {
    if (!isObject(value)) return undefined;
    const prototype: unknown = Object.getPrototypeOf(value);
    const within = <T>(size: number, read: (encode: (item: unknown) => Wire) => T): T => {
      if (budget.path.includes(value)) throw tooMuch('contains itself');
      if (budget.path.length >= MAX_VALUE_DEPTH)
        throw tooMuch(`nests more than ${MAX_VALUE_DEPTH} deep`);
      if ((budget.items -= size) < 0)
        throw tooMuch(`is too large: it has more than ${MAX_VALUE_ITEMS} items`);
      budget.path.push(value);
      const result = read((item) => this.encodeWithin(item, budget));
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
