// Reads Python's literals from a syntax tree, since an import runs nothing.

import type { SyntaxNode } from '../../../analysis/tree';

const CONSTANTS: Record<string, unknown> = { true: true, false: false, none: null };
const ESCAPES: Record<string, string> = {
  ...{ '\n': '', '\\': '\\', "'": "'", '"': '"' },
  ...{ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' },
};

export class NotLiteral extends Error {}

export function valueOf(node: SyntaxNode): unknown {
  const items = node.children.filter(({ type }) => type !== 'comment');
  if (node.type in CONSTANTS) return CONSTANTS[node.type];
  switch (node.type) {
    case 'integer':
    case 'float':
      return Number(node.text.replaceAll('_', ''));
    case 'string':
      return textOf(node);
    case 'concatenated_string':
      return items.map(textOf).join('');
    case 'parenthesized_expression':
      return valueOf(items[0] as SyntaxNode);
    case 'list':
    case 'tuple':
      return items.map(valueOf);
    case 'dictionary':
      return Object.fromEntries(
        items.map((pair) => ['key', 'value'].map((role) => valueOf(pair.field(role) ?? pair))),
      );
    default:
      throw new NotLiteral(`has something on line ${node.span.line} that is not a plain value`);
  }
}

function textOf({ text, span }: SyntaxNode): string {
  const [, prefix, , body = ''] = /^([ru]?)("""|'''|"|')([^]*)\2$/i.exec(text) ?? [];
  if (prefix === undefined) throw new NotLiteral(`has a computed text on line ${span.line}`);
  if (/r/i.test(prefix)) return body;
  return body.replace(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|[^])/g,
    (all, escape: string) => {
      if (/^[0-7]/.test(escape)) return String.fromCodePoint(parseInt(escape, 8));
      if (escape.length > 1) return String.fromCodePoint(parseInt(escape.slice(1), 16));
      return ESCAPES[escape] ?? all;
    },
  );
}
