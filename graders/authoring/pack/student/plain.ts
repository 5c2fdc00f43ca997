// YAML is written anew from its values, so that no comment, anchor or layout can come along.

import { Document, isCollection, isScalar, visit } from 'yaml';
import type { Field } from '../../../system/yaml';
import { Verbatim, VERBATIM_TAG } from '../../verbatim';

export type Plain = string | Verbatim | Plain[] | Map<Plain, Plain>;
export type PlainMap = Map<Plain, Plain>;

export const TRUE = new Verbatim('true');

const SHORT_LINE = 90;

export function plainOf(field: Field): Plain {
  if (field.isList) return field.items().map(plainOf);
  if (field.isMap)
    return new Map(field.pairs().map(([key, value]) => [plainOf(key), plainOf(value)]));
  return typeof field.data === 'string' ? field.data : new Verbatim(field.source());
}

/** Those of the keys that are present. */
export function pick(field: Field, keys: string[]): PlainMap {
  const entries = field.entries().filter(([key]) => keys.includes(key));
  return new Map(entries.map(([key, value]) => [key, plainOf(value)]));
}

export function mapOf(entries: Record<string, Plain | undefined>): PlainMap {
  const map: PlainMap = new Map();
  for (const [key, value] of Object.entries(entries)) if (value !== undefined) map.set(key, value);
  return map;
}

export function writeYaml(plain: Plain): string {
  const document = new Document(plain, {
    customTags: [VERBATIM_TAG],
    aliasDuplicateObjects: false,
  });
  visit(document, (_, node, path) => {
    if (isCollection(node)) node.flow = path.length > 2 && lengthInLine(node) < SHORT_LINE;
    // A block of text cannot hold every character, nor every run of blanks.
    if (isScalar(node) && typeof node.value === 'string' && /[^\n -~]|^\s|\s\n/.test(node.value))
      node.type = 'QUOTE_DOUBLE';
  });
  return document.toString({
    lineWidth: 0,
    blockQuote: 'literal',
    doubleQuotedAsJSON: true,
    flowCollectionPadding: false,
  });
}

function lengthInLine(node: Parameters<typeof visit>[0]): number {
  let length = 0;
  visit(node, {
    Scalar(_, { value }) {
      const text = value instanceof Verbatim ? value.source : JSON.stringify(value);
      length += text === '' || text.includes('\\n') ? Infinity : text.length + 2;
    },
  });
  return length;
}
