// Classifies values without touching a stand-in: even `instanceof` would call into its proxy.

import { isMap, isSet } from 'node:util/types';
import { isTuple } from '../model/tuple';
import { quote, shorten } from './excerpt';

export type ValueKind =
  'null' | 'boolean' | 'string' | 'number' | 'list' | 'tuple' | 'map' | 'set' | 'object';

export function kindOf(value: unknown): ValueKind {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'number' || typeof value === 'bigint') return 'number';
  if (Array.isArray(value)) return isTuple(value) ? 'tuple' : 'list';
  if (isMap(value)) return 'map';
  return isSet(value) ? 'set' : 'object';
}

/** The items of a list or set, or a map's entries as pairs. */
export function itemsOf(collection: unknown): unknown[] {
  return Array.from(collection as Iterable<unknown>);
}

/** Writes a value briefly enough for a message. */
export function showValue(value: unknown, depth = 0): string {
  const kind = kindOf(value);
  if (kind === 'string') return quote(value as string);
  if (kind === 'object') return 'an object';
  if (!['list', 'tuple', 'set', 'map'].includes(kind)) return shorten(String(value ?? null), 60);

  const items = itemsOf(value);
  const show = (item: unknown): string => showValue(item, depth + 1);
  const shown = items
    .slice(0, depth < 2 ? 5 : 0)
    .map((item) => (kind === 'map' ? itemsOf(item).map(show).join(': ') : show(item)));
  if (shown.length < items.length) shown.push('…');
  if (kind === 'tuple') return `(${shown.join(', ')}${items.length === 1 ? ',' : ''})`;
  return kind === 'list' ? `[${shown.join(', ')}]` : `{${shown.join(', ')}}`;
}

export function showWithKind(value: unknown): string {
  const kind = kindOf(value);
  // Each language spells null differently.
  if (kind === 'null') return 'no value';
  return kind === 'object' ? showValue(value) : `the ${kind} ${showValue(value)}`;
}
