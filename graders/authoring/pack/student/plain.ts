// Takes the values alone from YAML, so that no comment or anchor reaches students.

import type { Field } from '../../../system/yaml';
import { Verbatim } from '../../write-yaml';

export type YamlMap = Map<unknown, unknown>;

/** `renamed` has the texts to put in place of some nodes. */
export function yamlValueOf(field: Field, renamed?: Map<unknown, string>): unknown {
  const inner = (value: Field): unknown => renamed?.get(value.node) ?? yamlValueOf(value, renamed);
  if (field.isList) return field.items().map(inner);
  if (field.isMap)
    return new Map(field.pairs().map(([key, value]) => [yamlValueOf(key), inner(value)]));
  return typeof field.data === 'string' ? field.data : new Verbatim(field.source());
}

/** A map of the given keys that the field has. */
export function pick(field: Field, keys: string[]): YamlMap {
  const entries = field.entries().filter(([key]) => keys.includes(key));
  return new Map(entries.map(([key, value]) => [key, yamlValueOf(value)]));
}
