// Sets keys in a YAML file by changing only their own text, since printing the parsed document
// again would lose its author's layout.

import { isMap, isNode, isScalar, isSeq, Lexer, type Node, type Pair, type YAMLMap } from 'yaml';
import type { Field } from '../../system/yaml';
import type { FileEdit, OriginalFile } from './edits';
import { quote } from './literals';

/** A text, or YAML for one line. */
export type NewValue = { text: string } | { yaml: string };

/** What a block scalar would hide or change: control characters, and trailing blanks. */
const UNFIT_FOR_BLOCK = /(?![\n\t ])[\p{C}\p{Z}]|[ \t](\n|$)|\n\n$|^\n*(\t|$)/u;

/** Gives `key` a value in a map, in the place of the key `replacing` if the map has that. */
export function setKey(
  file: OriginalFile,
  map: Field,
  key: string,
  value: NewValue,
  replacing = key,
): FileEdit[] {
  const { text } = file;
  const node = map.node as YAMLMap;
  const named = (name: string): Pair | undefined =>
    node.items[map.entries().findIndex(([written]) => written === name)];
  const pair = named(key) ?? named(replacing);
  const edit = (start: number, end: number, text: string): FileEdit => ({ file, start, end, text });

  const last = pair ?? node.items.at(-1);
  const end = last ? endOf(last, text) : startOf(node) + 1;
  const lineEnd = endOfLine(text, end);
  const firstKey = node.items[0] ? startOf(node.items[0].key) : 0;
  const indent = ' '.repeat(firstKey - (text.lastIndexOf('\n', firstKey) + 1));
  const [head, body] = layOut(value, node.flow ? undefined : indent, text.slice(lineEnd));

  if (!pair) {
    if (!node.flow) return [edit(lineEnd, lineEnd, `\n${indent}${key}: ${head}${body}`)];
    return [
      edit(end, end, `${last ? `${text[end - 1] === ':' ? ' ' : ''},` : ''} ${key}: ${head}`),
    ];
  }

  const keyEnd = (pair.key as Node).range?.[1] ?? end;
  const renaming = named(key) ? [] : [edit(startOf(pair.key), keyEnd, key)];
  const valueStart = isNode(pair.value) ? Math.min(startOf(pair.value), end) : end;
  const lead = text.slice(keyEnd, valueStart);
  // Where the old value starts on its key's line, what aligns it stays.
  const staysOnLine = valueStart < end && !lead.includes('\n');
  const anchor = isNode(pair.value) && pair.value.anchor ? `&${pair.value.anchor} ` : '';
  const start = staysOnLine ? valueStart : keyEnd;
  const written = staysOnLine ? head : `: ${anchor}${head}`;

  const comments = commentsIn(text.slice(startOf(pair.key), end)).join(' ');
  const kept = comments && ` ${comments}`;
  return [...renaming, edit(start, end, written), edit(lineEnd, lineEnd, kept + body)];
}

/** What follows the key on its line, and the lines after it. There is no `indent` between braces. */
function layOut(value: NewValue, indent: string | undefined, next: string): [string, string] {
  if ('yaml' in value) return [value.yaml, ''];
  const { text } = value;
  // A block would swallow a comment, or a line of blanks, that is indented as far as its text.
  const wouldSwallow = new RegExp(`^(\\n *)*\\n${indent}( |\\t)`).test(next) || next === '';
  if (indent === undefined || wouldSwallow || !text.includes('\n') || UNFIT_FOR_BLOCK.test(text))
    return [quote(text), ''];
  const lines = text.replace(/\n$/, '').split('\n');
  return [
    `|${/^\n* /.test(text) ? '2' : ''}${text.endsWith('\n') ? '' : '-'}`,
    lines.map((line) => (line === '' ? '\n' : `\n${indent}  ${line}`)).join(''),
  ];
}

function startOf(node: unknown): number {
  return (node as Node).range?.[0] ?? 0;
}

/** Just after the last character of a pair's value, or after its colon if it has none. */
function endOf({ key, value }: Pair, text: string): number {
  const end = endOfNode(value, text);
  if (end !== undefined) return end;
  const keyEnd = (key as Node).range?.[1] ?? 0;
  return keyEnd + (/^ *:( +&[^\s,\]}]+)?/.exec(text.slice(keyEnd, keyEnd + 200))?.[0].length ?? 0);
}

function endOfNode(node: unknown, text: string): number | undefined {
  if (!isNode(node) || !node.range) return undefined;
  if (isMap(node) && !node.flow) return endOf(node.items.at(-1) as Pair, text);
  const inner = isSeq(node) && !node.flow ? endOfNode(node.items.at(-1), text) : undefined;
  const [start, end] = node.range;
  if (isScalar(node) && start === end) return undefined;
  // The blank lines at the end of a block may be a part of its text.
  const isBlock = isScalar(node) && node.type?.startsWith('BLOCK');
  if (isBlock && /\n\s+$/.test(String(node.value))) return text[end - 1] === '\n' ? end - 1 : end;
  return inner ?? start + text.slice(start, end).trimEnd().length;
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function commentsIn(yaml: string): string[] {
  const tokens = [...new Lexer().lex(yaml)];
  // The lexer puts this mark before a scalar, which may start with "#" too.
  return tokens.filter((token, index) => token.startsWith('#') && tokens[index - 1] !== '\x1f');
}
