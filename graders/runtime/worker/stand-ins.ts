import { inspect } from 'node:util';
import type { WireHandle } from '../protocol/messages';

/** A class or object of the student's. Its members are whatever the student wrote. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type StandIn = any;

/** What a stand-in does when it is used. `self` is the stand-in. */
export interface Remote {
  construct(className: string, args: unknown[]): unknown;
  apply(self: object, args: unknown[]): unknown;
  get(self: object, name: string): unknown;
  set(self: object, name: string, value: unknown): void;
  has(self: object, name: string): boolean;
  isInstance(value: unknown, className: string): boolean;
  show(self: object): string;
  /** A name for messages, without running the student's code. */
  label(self: object): string;
  iterate(self: object): Iterator<unknown>;
}

const CHAI_INSPECT = Symbol.for('chai/inspect');
// Promises, chai and mocha probe these on any value, which must not count as a missing member.
const PROBES = new Set([
  'then',
  'constructor',
  'prototype',
  '__proto__',
  '__flags',
  'asymmetricMatch',
]);

export function classStandIn(name: string, remote: Remote): StandIn {
  // A bound function can be constructed, yet has no fixed `prototype` for the proxy to honour.
  const shell = Object.assign(function () {}.bind(null), {
    [inspect.custom]: () => `[class ${name}]`,
  });
  const own = {
    [Symbol.hasInstance]: (value: unknown) => remote.isInstance(value, name),
    [Symbol.toPrimitive]: () => name,
    [CHAI_INSPECT]: () => name,
  };
  return proxy(shell, own, { name }, remote, {
    construct: (_, args) => {
      const made = remote.construct(name, args);
      if (typeof made === 'object' && made !== null) return made;
      throw new Error(`The constructor of ${name} gave no object back.`);
    },
    apply: (_, __, args) => remote.construct(name, args),
  });
}

export function handleStandIn(
  { handle, type, iterable, callable }: WireHandle,
  remote: Remote,
): StandIn {
  const show = (): string => remote.show(self);
  const own = {
    // Deep equality compares tags first, so no two handles pass for equal by having no keys.
    [Symbol.toStringTag]: `${type} ${handle}`,
    [Symbol.toPrimitive]: show,
    [CHAI_INSPECT]: () => remote.label(self),
    ...(iterable && { [Symbol.iterator]: () => remote.iterate(self) }),
  };
  const shell = callable
    ? Object.assign(() => {}, { [inspect.custom]: show })
    : Object.create({ [inspect.custom]: show });
  const self = proxy(shell, own, {}, remote, { apply: (_, __, args) => remote.apply(self, args) });
  return self;
}

/** `defaults` are for names that JavaScript asks of any value, and that a student may also declare. */
function proxy(
  shell: object,
  own: Record<string | symbol, unknown>,
  defaults: Record<string, unknown>,
  remote: Remote,
  traps: ProxyHandler<object>,
): object {
  const isLocal = (key: string | symbol): key is symbol =>
    typeof key === 'symbol' || PROBES.has(key) || Object.hasOwn(own, key);
  const self: object = new Proxy(shell, {
    ...traps,
    get: (_, key) => {
      if (isLocal(key)) return Object.hasOwn(own, key) ? own[key] : undefined;
      const isOptional = key === 'toJSON' || Object.hasOwn(defaults, key);
      return isOptional && !remote.has(self, key) ? defaults[key] : remote.get(self, key);
    },
    has: (_, key) => (isLocal(key) ? Object.hasOwn(own, key) : remote.has(self, key)),
    set: (_, key, value) => {
      if (typeof key === 'symbol') return false;
      remote.set(self, key, value);
      return true;
    },
  });
  return self;
}
