declare const studentGlobal: typeof globalThis;
declare const launcherPath: string;

/** The file that starts the agent. */
export const launcher = launcherPath;

/** The student's global object. The agent's own globals are different objects: see launch.ts. */
export const world = studentGlobal;

/** The student's built-ins as they were before any of their code ran. */
export const pristine = {
  Array: world.Array,
  Error: world.Error,
  Map: world.Map,
  Object: world.Object,
  Promise: world.Promise,
  Set: world.Set,
  setImmediate: world.setImmediate,
  setInterval: world.setInterval,
  setTimeout: world.setTimeout,
  clearImmediate: world.clearImmediate,
  clearTimeout: world.clearTimeout,
  nextTick: process.nextTick,
  exit: (process as unknown as { reallyExit(code: number): never }).reallyExit,
};

export type Callable = (...args: unknown[]) => unknown;

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

export function isClass(value: unknown): boolean {
  if (typeof value !== 'function') return false;
  const prototype = Object.getOwnPropertyDescriptor(value, 'prototype');
  if (!prototype || !isObject(prototype.value)) return false;
  // Only `class` makes it read-only; the older style fills it with methods.
  return !prototype.writable || Object.keys(prototype.value).length > 0;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === pristine.Object.prototype;
}

export function listOf<T>(items: Iterable<T>): T[] {
  return Reflect.apply(Array.from, pristine.Array, [items]) as T[];
}

/** An object, then its prototypes. */
export function lineage(value: object): object[] {
  const chain = [];
  for (let link: object | null = value; link; link = Object.getPrototypeOf(link)) chain.push(link);
  return chain;
}

/** The names of an object's class and of its ancestors, read without running any getter. */
export function typeNames(value: object): string[] {
  const own = (object: unknown, key: string): unknown =>
    isObject(object) ? Object.getOwnPropertyDescriptor(object, key)?.value : undefined;
  const names = lineage(value)
    .slice(1)
    .map((prototype) => own(own(prototype, 'constructor'), 'name'))
    .filter((name): name is string => typeof name === 'string' && name !== '');
  return names.length > 0 ? names : ['Object'];
}

/** Puts `wrap(original)` in a function's place, keeping properties such as `util.promisify`'s. */
export function replace(owner: object, name: string, wrap: (original: Callable) => unknown): void {
  const original = Reflect.get(owner, name) as Callable | undefined;
  if (!original) return;
  const value = Object.assign(wrap(original) as object, original);
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

/** A property that is computed on each read until it is assigned. */
export function provide(owner: object, name: string, get: () => unknown): void {
  const set = (value: unknown): void => {
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  };
  Object.defineProperty(owner, name, { get, set, configurable: true });
}
