import { isObject, world } from './realm';

const BUILT_INS = `Object Function Array String Number Boolean Symbol BigInt Math JSON Reflect Date
  RegExp Map Set WeakMap WeakSet Promise Error TypeError RangeError SyntaxError ArrayBuffer
  Uint8Array Int32Array Float64Array`.split(/\s+/);

// Node makes some globals on first sight, and aborts if that is from another context than theirs.
const { getOwnPropertyDescriptor } = world.Reflect;

interface Saved {
  prototype: object | null;
  properties: Map<PropertyKey, PropertyDescriptor | undefined>;
  /** For a quick look: how many keys it had when last restored, and its properties by sort. */
  keyCount: number;
  dataKeys: PropertyKey[];
  values: unknown[];
  accessors: [PropertyKey, PropertyDescriptor][];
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
    const properties = new Map<PropertyKey, PropertyDescriptor | undefined>();
    for (const key of Reflect.ownKeys(object)) {
      const isWatched = object !== world || !isWebClass(key);
      properties.set(key, isWatched ? getOwnPropertyDescriptor(object, key) : undefined);
    }
    const watched = [...properties].filter((entry): entry is Saved['accessors'][0] => !!entry[1]);
    const data = watched.filter(([, descriptor]) => 'value' in descriptor);
    this.saved.set(object, {
      prototype: Reflect.getPrototypeOf(object),
      properties,
      keyCount: properties.size,
      dataKeys: data.map(([key]) => key),
      values: data.map(([, { value }]) => value),
      accessors: watched.filter(([, descriptor]) => !('value' in descriptor)),
    });
  }

  /** False when a change cannot be undone, as after `Object.freeze`. */
  restore(): boolean {
    let isWhole = true;
    for (const [object, saved] of this.saved) {
      if (looksUntouched(object, saved)) continue;
      isWhole = restore(object, saved) && isWhole;
      saved.keyCount = Reflect.ownKeys(object).length;
    }
    return isWhole;
  }
}

/** Such as `FormData`. In newer versions of Node, even a look at these loads a hundred modules. */
function isWebClass(key: PropertyKey): boolean {
  return typeof key === 'string' && /^(?!Buffer$|URL$)[A-Z]/.test(key) && !(key in globalThis);
}

/** Comparing every descriptor would take longer than most parts do. */
function looksUntouched(object: object, saved: Saved): boolean {
  const { dataKeys, values } = saved;
  if (!Object.isExtensible(object) || Reflect.getPrototypeOf(object) !== saved.prototype)
    return false;
  if (Reflect.ownKeys(object).length !== saved.keyCount) return false;
  try {
    for (let index = 0; index < dataKeys.length; index++) {
      const value = (object as Record<PropertyKey, unknown>)[dataKeys[index] as PropertyKey];
      if (value !== values[index] && !Object.is(value, values[index])) return false;
    }
  } catch {
    // It was made into a getter.
    return false;
  }
  return saved.accessors.every(([key, before]) => {
    const now = getOwnPropertyDescriptor(object, key);
    return now !== undefined && isSame(now, before);
  });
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
    if (!before) continue;
    const now = getOwnPropertyDescriptor(object, key);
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
