// Finds a member of an object or a class, or says what it has in its place.

import { inspect, types } from 'node:util';
import type { Fault } from '../../../runtime/protocol/messages';
import { Refusal } from './failures';
import { fallback } from './idioms';
import { type Callable, isObject, isRecord, lineage, pristine, typeNames } from './realm';
import { program } from './submission';

const DEFAULT_TO_STRING = pristine.Object.prototype.toString;

/** An object or a class, and what messages call it. */
export interface Owner {
  value: object;
  label: string;
}

export function has(owner: Owner, name: string): boolean {
  return keyOf(owner, name) !== undefined || builtInMethod(owner.value, name) !== undefined;
}

export function get(owner: Owner, name: string): unknown {
  const key = keyOf(owner, name);
  if (key === undefined) return builtInMethod(owner.value, name) ?? refuse(owner, name);
  // A method wins over a field of the same name, as in the other languages.
  const [nearest, ...hidden] = descriptorsOf(owner.value, key);
  const method = hidden.find(({ value }) => typeof value === 'function');
  const isField = nearest !== undefined && !nearest.get && typeof nearest.value !== 'function';
  return isField && method ? method.value : Reflect.get(owner.value, key);
}

export function set(owner: Owner, name: string, value: unknown): void {
  const key = keyOf(owner, name) ?? (isRecord(owner.value) ? name : refuse(owner, name));
  if (Reflect.set(owner.value, key, value)) return;
  throw new Refusal({
    status: 'not-found',
    message: `${owner.label}'s ${key} cannot be assigned to.`,
  });
}

export function method(owner: Owner, name: string): Callable {
  const member = get(owner, name);
  if (typeof member === 'function') return member as Callable;
  const descriptors = descriptorsOf(owner.value, keyOf(owner, name) ?? name);
  const message = `${owner.label}'s ${name} is a ${descriptors[0]?.get ? 'getter' : 'field'}, but a method ${name}() is needed.`;
  throw new Refusal({ status: 'not-found', message });
}

function keyOf({ value }: Owner, name: string): string | undefined {
  const exists = (key: string): boolean => descriptorsOf(value, key).length > 0;
  if (exists(name)) return name;
  const camelCase = name.replace(/(?<=[^_])_([a-z\d])/g, (_, first: string) => first.toUpperCase());
  return exists(camelCase) ? camelCase : [name, camelCase].find((key) => isDeclared(value, key));
}

function isDeclared(value: object, key: string): boolean {
  const field = typeof value === 'function' ? `static ${key}` : key;
  const declared = new Map(program.files.toReversed().flatMap((file) => file.fields));
  const declares = (type: Callable): boolean => declared.get(type.name)?.includes(field) === true;
  return !key.startsWith('#') && classesOf(value).some(declares);
}

function refuse(owner: Owner, name: string): never {
  throw new Refusal(absenceOf(owner, name));
}

/** The fault, if an object has no such member. A proxy may have one that it does not own up to. */
export function missingMethod(value: unknown, name: string): Fault | undefined {
  if (!isObject(value) || types.isProxy(value) || name in value) return undefined;
  if (lineage(value).some(types.isProxy)) return undefined;
  const label = typeof value === 'function' ? value.name : labelOf(value);
  return absenceOf({ value, label }, name);
}

function absenceOf({ value, label }: Owner, name: string): Fault {
  const found = memberNames(value);
  const fault: Fault = { status: 'not-found', message: `${label} has no member named ${name}.` };
  const classes = classesOf(value);
  const isStatic = typeof value === 'function';
  const hash = new RegExp(`#${name.replace(/\W/g, '')}(?![\\w$])`);
  if (classes.some((type) => hash.test(Function.prototype.toString.call(type)))) {
    fault.message += ` It has #${name}, but nothing outside the class can reach a name that starts with #.`;
  } else if (
    classes[0] &&
    descriptorsOf(isStatic ? classes[0].prototype : classes[0], name).length > 0
  ) {
    fault.message = `${label}'s ${name} ${isStatic ? 'must be' : 'must not be'} static.`;
  } else {
    const isMethod = (key: string): boolean =>
      typeof descriptorsOf(value, key)[0]?.value === 'function';
    const signatures = found.map((key) => (isMethod(key) ? `${key}()` : key));
    if (found.length > 0) fault.message += ` It has ${signatures.slice(0, 30).join(', ')}.`;
    Object.assign(fault, { wanted: name, found });
  }
  return fault;
}

/** The student's `toString`, or else the object as `console.log` would show it. */
export function show(value: unknown): string {
  if (!isObject(value)) return String(value);
  const { toString } = value;
  if (typeof toString === 'function' && toString !== DEFAULT_TO_STRING)
    return String(toString.call(value));
  return inspect(value, { breakLength: Infinity });
}

export function labelOf(value: unknown): string {
  return isObject(value) ? (typeNames(value)[0] as string) : typeof value;
}

function builtInMethod(value: object, name: string): Callable | undefined {
  if (name === 'toString') return () => show(value);
  return name === 'equals' ? (other) => other === value : fallback(value, name);
}

/** The links of the prototype chain that somebody wrote. */
function writtenLineage(value: object): object[] {
  // jest's contexts have prototypes of their own for Object and Function.
  const isBuiltIn = (link: object): boolean =>
    typeof link === 'function'
      ? Object.hasOwn(link, Symbol.hasInstance) && !Object.hasOwn(link, 'prototype')
      : Object.getPrototypeOf(link) === null && Object.hasOwn(link, '__lookupGetter__');
  return lineage(value).filter((link) => !isBuiltIn(link));
}

/** Nearest first. */
function descriptorsOf(value: object, key: string): PropertyDescriptor[] {
  const found: PropertyDescriptor[] = [];
  for (const link of writtenLineage(value)) {
    const descriptor = Object.getOwnPropertyDescriptor(link, key);
    if (descriptor && !(typeof link === 'function' && isImplicit(key, descriptor)))
      found.push(descriptor);
  }
  return found;
}

/** Every function has these, though a class may write its own `name` or `length` over them. */
function isImplicit(key: string, { writable }: PropertyDescriptor): boolean {
  return (
    key === 'prototype' ||
    (writable === false && ['length', 'name', 'arguments', 'caller'].includes(key))
  );
}

function memberNames(value: object): string[] {
  const names = new Set(writtenLineage(value).flatMap((link) => Object.getOwnPropertyNames(link)));
  return [...names]
    .filter(
      (name) =>
        name !== 'constructor' && !/^\d+$/.test(name) && descriptorsOf(value, name).length > 0,
    )
    .slice(0, 200);
}

/** The class of an object, or the class itself, and then its ancestors. */
function classesOf(value: object): Callable[] {
  const type: unknown =
    typeof value === 'function' ? value : descriptorsOf(value, 'constructor')[0]?.value;
  if (typeof type !== 'function') return [];
  return writtenLineage(type).filter(
    (link): link is Callable => typeof link === 'function' && isObject(link.prototype),
  );
}
