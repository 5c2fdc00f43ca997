// Values, written so that a row or a table reads them back the same.

import { isDeepStrictEqual } from 'node:util';
import { OBJECT } from '../../cases/observation';
import { isTuple } from '../../model/tuple';
import { NotRecordable } from './slot';

/** Quotes a text for YAML, JSON or TypeScript, and escapes invisible characters. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/(?! )[\p{C}\p{Z}]/gu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );
}

export function refuseObjects(value: unknown): void {
  if (Array.isArray(value) || value instanceof Set || value instanceof Map)
    for (const item of value) refuseObjects(item);
  else if (isDeepStrictEqual(value, OBJECT))
    throw new NotRecordable(
      'The answer holds an object, which cannot be written down. Call a method that gives a plain value, or print it in a script.',
    );
}

/** YAML for one line. It is JSON too, if JSON can hold the value and the key `tuple` is quoted. */
export function asYaml(value: unknown, tuple = 'tuple'): string {
  const inner = (item: unknown): string => asYaml(item, tuple);
  if (typeof value === 'number' && !Number.isFinite(value))
    return Number.isNaN(value) ? '.nan' : `${value < 0 ? '-' : ''}.inf`;
  if (isTuple(value)) return `{ ${tuple}: ${inner([...(value as unknown[])])} }`;
  if (Array.isArray(value)) return `[${value.map(inner).join(', ')}]`;
  // YAML has no set.
  if (value instanceof Set || wouldBeMisread(value)) return `{ expr: ${quote(asCode(value))} }`;
  if (!(value instanceof Map)) return asScalar(value);
  const pairs = [...value].map(([key, item]) => `${inner(key)}: ${inner(item)}`);
  return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
}

/** A map with just one of these keys stands for something else in a row. */
function wouldBeMisread(value: unknown): boolean {
  return value instanceof Map && value.size === 1 && (value.has('expr') || value.has('tuple'));
}

function asCode(value: unknown): string {
  if (isTuple(value)) return `as.tuple(${asCode([...(value as unknown[])])})`;
  if (Array.isArray(value)) return `[${value.map(asCode).join(', ')}]`;
  // A student's class of the same name would shadow the global.
  if (value instanceof Set) return `new globalThis.Set(${asCode([...value])})`;
  if (value instanceof Map) return `new globalThis.Map(${asCode([...value])})`;
  return typeof value === 'bigint' && !Number.isSafeInteger(Number(value))
    ? `${value}n`
    : asScalar(value);
}

function asScalar(value: unknown): string {
  if (isDeepStrictEqual(value, OBJECT)) return 'an object';
  if (typeof value === 'string') return quote(value);
  if (Object.is(value, -0)) return '-0.0';
  // Written out, such a number would be read as an exact integer.
  const isHuge = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isHuge ? (value as number).toExponential() : String(value);
}
