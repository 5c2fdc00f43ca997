// Rewrites YAML from its values alone, so that no comment or anchor reaches students.

import { Document, isCollection, isScalar, visit } from 'yaml';
import type { Field } from '../../../system/yaml';
import { Verbatim, VERBATIM_TAG } from '../../verbatim';

/** An object is written as a map, without its undefined values. */
export type YamlValue = Scalar | YamlValue[] | YamlMap | { [key: string]: YamlValue | undefined };
type Scalar = string | number | boolean | Verbatim;
export type YamlMap = Map<YamlValue, YamlValue>;

const SHORT_LINE = 90;

export function yamlValueOf(field: Field): YamlValue {
  if (field.isList) return field.items().map(yamlValueOf);
  if (field.isMap)
    return new Map(field.pairs().map(([key, value]) => [yamlValueOf(key), yamlValueOf(value)]));
  return typeof field.data === 'string' ? field.data : new Verbatim(field.source());
}

/** A map of the given keys that the field has. */
export function pick(field: Field, keys: string[]): YamlMap {
  const entries = field.entries().filter(([key]) => keys.includes(key));
  return new Map(entries.map(([key, value]) => [key, yamlValueOf(value)]));
}

export function writeYaml(plain: YamlValue): string {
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
