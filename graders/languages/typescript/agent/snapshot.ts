import { isObject, world } from './realm';

const BUILT_INS = `Object Function Array String Number Boolean Symbol BigInt Math JSON Reflect Date
  RegExp Map Set WeakMap WeakSet Promise Error TypeError RangeError SyntaxError ArrayBuffer
  Uint8Array Int32Array Float64Array`.split(/\s+/);

interface Saved {
  prototype: object | null;
  properties: Map<PropertyKey, PropertyDescriptor>;
}

/** The properties of the objects that one part could use to leave something for the next. */
export class Snapshot {
  private readonly saved = new Map<object, Saved>();

  addGlobals(): void {
    const builtIns = BUILT_INS.map((name) => Reflect.get(world, name) as { prototype?: object });
    const typedArray = Object.getPrototypeOf(world.Uint8Array.prototype) as object;
    const arrayIterator = Object.getPrototypeOf(new world.Array().values()) as object;
    const iterator = Object.getPrototypeOf(arrayIterator) as object;
    const prototypes = [
      ...builtIns.map((builtIn) => builtIn.prototype),
      typedArray,
      arrayIterator,
      iterator,
    ];
    for (const object of [world, process, process.env, ...builtIns, ...prototypes])
      this.add(object);
  }

  add(object: unknown): void {
    if (!isObject(object) || this.saved.has(object) || !Object.isExtensible(object)) return;
    const properties = new Map<PropertyKey, PropertyDescriptor>();
    for (const key of Reflect.ownKeys(object)) {
      properties.set(key, Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
    }
    this.saved.set(object, { prototype: Reflect.getPrototypeOf(object), properties });
  }

  /** False when a change cannot be undone, as after `Object.freeze`. */
  restore(): boolean {
    return [...this.saved].map(([object, saved]) => restore(object, saved)).every(Boolean);
  }
}

function restore(object: object, { prototype, properties }: Saved): boolean {
  let isWhole = Object.isExtensible(object);
  if (Reflect.getPrototypeOf(object) !== prototype) {
    isWhole = Reflect.setPrototypeOf(object, prototype) && isWhole;
  }
  for (const key of Reflect.ownKeys(object)) {
    // Node keeps state of its own under symbols on the global object and on `process`.
    const isNodes = typeof key === 'symbol' && (object === world || object === process);
    if (!properties.has(key) && !isNodes) isWhole = Reflect.deleteProperty(object, key) && isWhole;
  }
  for (const [key, before] of properties) {
    const now = Reflect.getOwnPropertyDescriptor(object, key);
    if (!now || !isSame(now, before))
      isWhole = Reflect.defineProperty(object, key, before) && isWhole;
  }
  return isWhole;
}

function isSame(a: PropertyDescriptor, b: PropertyDescriptor): boolean {
  return (
    Object.is(a.value, b.value) &&
    a.get === b.get &&
    a.set === b.set &&
    a.writable === b.writable &&
    a.enumerable === b.enumerable &&
    a.configurable === b.configurable
  );
}
