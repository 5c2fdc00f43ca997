// What one part could leave behind for the next: globals, built-in objects, Node's modules and the
// process's own settings. Changes are only detected. The grader then starts a new process.

import fs from 'node:fs';
import { isObject, world } from './realm';
import { program } from './submission';

/** All the state of these modules is in their properties. To load any other is to be in doubt. */
const TRANSPARENT =
  /^(assert|buffer|console|constants|crypto|events|fs|module|os|path|process|punycode|querystring|readline|stream|string_decoder|timers|tty|url|util|zlib)(\/|$)/;
/** Node's and jest's own records, and a getter that changes `process` when it is read. */
const VOLATILE = [
  'moduleLoadList',
  'config',
  'nodeTiming',
  '_cache',
  '_pathCache',
  'setTraceSigInt',
  '__signal_exit_emitter__',
];
/** Any code reaches the methods of these through literals. */
const ALWAYS = ['Object', 'Function', 'Array', 'String'];
/** Values whose prototypes no global leads to. */
const SPECIMENS = `[[].values(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](),
  ''.matchAll(/./g), async function () {}, function* () {}, async function* () {}]`;

// Node makes some globals on first sight, and aborts if that is from another context than theirs.
const { getOwnPropertyDescriptor } = world.Reflect;
const { closeSync, openSync } = fs;

let isInDoubt = false;
const seen = new Set<unknown>([world]);
/** Each says whether something is as it was. */
const checks: (() => boolean)[] = [];
/** Methods with no properties to speak of. They are most of what there is, so their check is short. */
const methods: object[] = [];

export function isUnchanged(): boolean {
  if (isInDoubt) return false;
  for (const method of methods) for (const _ in method) return false;
  try {
    return checks.every((check) => check());
  } catch {
    // The code has put a getter in the place of a value, or removed its working folder.
    return false;
  }
}

export function doubt(): void {
  isInDoubt = true;
}

/** Call it once the agent has made its own changes. `own` are the globals that it makes for each part. */
export function watchGlobals(own: string[]): void {
  const { globals, reflects } = program;
  const standard = reflects ? [...Object.getOwnPropertyNames(globalThis), 'Buffer'] : ALWAYS;
  const named = new Set([...standard, ...globals].filter((name) => !own.includes(name)));
  for (const name of named) {
    if (name === 'process') watchModule(name, process);
    else watch(Reflect.get(world, name));
  }
  if (named.has('performance')) watchValue(() => world.performance.getEntries().length);
  if (reflects) {
    for (const value of world.eval(SPECIMENS) as object[]) watch(Object.getPrototypeOf(value));
    for (const name of ['module', 'stream']) watch(require(`node:${name}`));
    watch((require('node:console') as Console).Console);
  }
  // In newer versions of Node, even a look at a class such as `FormData` loads a hundred modules.
  const isWebClass = (key: PropertyKey): boolean =>
    typeof key === 'string' && /^[A-Z]/.test(key) && !(key in globalThis) && !named.has(key);
  const keys = Reflect.ownKeys(world).filter((key) => !isWebClass(key));
  record(world, keys, (key) => named.has(key as string));
}

export function watchModule(name: string, library: object): void {
  if (!TRANSPARENT.test(name)) return doubt();
  if (seen.has(library)) return;
  watch(library);
  if (name === 'fs') watchValue(firstFreeDescriptor);
  if (name !== 'process') return;
  const { cwd, umask, hasUncaughtExceptionCaptureCallback: captures } = process;
  watchValue(() => [cwd(), umask(), captures(), process.title].join());
}

function watch(root: unknown): void {
  const pending = [root];
  while (pending.length > 0) {
    const object = pending.pop();
    if (!isObject(object) || seen.has(object)) continue;
    seen.add(object);
    if (!program.reflects && isBareMethod(object)) {
      methods.push(object);
      continue;
    }
    // A prototype's getters are for its instances, and those of RegExp and `process` change by themselves.
    const hasSettings =
      !Object.hasOwn(object, 'constructor') && object !== world.RegExp && object !== process;
    const keys = Reflect.ownKeys(object).filter((key) => !VOLATILE.includes(key as string));
    pending.push(Object.getPrototypeOf(object), ...record(object, keys, () => hasSettings));
  }
}

/** Adds the checks for these properties of one object, and gives their values. */
function record(
  object: object,
  keys: PropertyKey[],
  isReadable: (key: PropertyKey) => boolean,
): unknown[] {
  const read = (key: PropertyKey): unknown => (object as Record<PropertyKey, unknown>)[key];
  const describe = (key: PropertyKey): PropertyDescriptor =>
    getOwnPropertyDescriptor(object, key) ?? {};
  // The first reading also lets a lazy property replace itself by its value.
  const isSteady = (key: PropertyKey): boolean => {
    try {
      return isReadable(key) && Object.is(read(key), read(key));
    } catch {
      return false;
    }
  };
  const readable = keys.filter((key) => 'value' in describe(key) || isSteady(key));
  const values = readable.map(read);
  for (const key of keys) {
    const { get, set } = describe(key);
    if (get) checks.push(() => describe(key).get === get && describe(key).set === set);
  }
  const prototype: unknown = Object.getPrototypeOf(object);
  const isExtensible = Object.isExtensible(object);
  const count = Reflect.ownKeys(object).length;
  checks.push(
    () =>
      Reflect.ownKeys(object).length === count &&
      Object.isExtensible(object) === isExtensible &&
      Object.getPrototypeOf(object) === prototype &&
      readable.every((key, index) => Object.is(read(key), values[index])),
  );
  return values;
}

function watchValue(read: () => unknown): void {
  const first = read();
  checks.push(() => read() === first);
}

function isBareMethod(value: object): boolean {
  if (typeof value !== 'function') return false;
  for (const _ in value) return false;
  const { prototype } = value as { prototype?: unknown };
  const hasMethods = isObject(prototype) && Reflect.ownKeys(prototype).length > 1;
  return !hasMethods && Reflect.ownKeys(value).length <= (prototype ? 3 : 2);
}

/** It moves when a file is left open. */
function firstFreeDescriptor(): number {
  const descriptor = openSync(process.execPath, 'r');
  closeSync(descriptor);
  return descriptor;
}
