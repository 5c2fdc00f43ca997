// Tells a mistake from syntax that a later Python accepts, which must not cost a student marks.

import { posix } from 'node:path';
import type { SyntaxNode } from '../../../analysis/tree';
import { describeLine } from '../../../model/cells';
import { GraderFault } from '../../../model/errors';
import type { SourceFile } from '../../../model/submission';
import { parsePython } from '../queries/parse';
import type { BuiltFile } from './checker';

interface Feature {
  /** The minor version of Python 3 that brought it. */
  since: number;
  name: string;
  /** Looked for on the line of the error. */
  line?: RegExp;
  /** Looked for among the nodes around that line. */
  node?(node: SyntaxNode): boolean;
}

/** The newest first, since a line needs the newest of those that it has. */
const FEATURES: Feature[] = [
  {
    since: 14,
    name: 'a template string',
    node: (node) => /^(t|rt|tr)["']/i.test(node.type === 'string' ? node.text : ''),
  },
  {
    since: 14,
    name: 'several exceptions without brackets',
    line: /^\s*except\*?\s+[\w.]+(\s*,\s*(\w+\.)*[A-Z]\w+)+\s*:/,
  },
  {
    since: 13,
    name: 'a default for a type parameter',
    line: /^\s*(async\s+)?(def|class|type)\s+\w+\[[^\]]*\w\s*=.*\]\s*[(:=]/,
  },
  {
    since: 12,
    name: 'type parameters',
    line: /^\s*((async\s+)?def\s+\w+\s*\[.*(\]\s*\(|(?<=\[)\s*$)|class\s+\w+\s*\[[*\s]*[A-Z_])/,
  },
  { since: 12, name: 'a type statement', line: /^\s*type\s+\w+\s*(\[.*\])?\s*=/ },
  {
    since: 12,
    name: 'an f-string with its own quote, a backslash or a line break inside the braces',
    node: isRelaxedField,
  },
  { since: 11, name: 'except*', line: /^\s*except\s*\*\s*[\w(]/ },
  {
    since: 11,
    name: 'a star in a subscript or an annotation',
    line: /^[^"'#]*(\w\[([\w\s]+,\s*)*\*\w+[\],]|\*\w+\s*:\s*\*\w)/,
  },
  { since: 10, name: 'a match statement', node: (node) => node.type === 'match_statement' },
];

/** Throws a GraderFault, unless the file is a helper that no other file mentions. */
export async function refuseNewerSyntax(
  source: SourceFile,
  { errors }: BuiltFile,
  sources: SourceFile[],
  version: string,
): Promise<void> {
  const stem = posix.parse(source.shownAs).name;
  const isMentioned = sources.some((other) => other !== source && other.text.includes(stem));
  if (source.helper && !isMentioned && stem !== '__init__') return;

  const later = FEATURES.filter(({ since }) => since > Number(version.split('.')[1]));
  const tree = await parsePython(source.text);
  for (const { line, source: text = '' } of errors) {
    const isReadable = tree?.errors.every((error) => line < error.line || line > error.endLine);
    const nodes = tree && isReadable ? nodesAround(tree.root, line) : [];
    const feature = later.find(
      (one) => one.line?.test(text) || nodes.some((node) => one.node?.(node)),
    );
    if (!feature) continue;
    throw new GraderFault(
      `${describeLine(source.shownAs, source.text, line)} uses Python 3.${feature.since} syntax (${feature.name}), but Python ${version} is in use. ` +
        `Set KATABOOK_PYTHON to Python 3.${feature.since} or later, or write that line for this version.`,
    );
  }
}

/** With all the parts of a string, since its error may be put on any of its lines. */
function nodesAround(root: SyntaxNode, line: number): SyntaxNode[] {
  const nodes = [root];
  for (const { type, children } of nodes) {
    for (const child of children) {
      if (type === 'string' || (child.span.line <= line && line <= child.span.endLine))
        nodes.push(child);
    }
  }
  return nodes;
}

function isRelaxedField({ type, text, parent }: SyntaxNode): boolean {
  const quote = type === 'interpolation' && /"{3}|'{3}|["']/.exec(parent?.text ?? '')?.[0];
  if (!quote) return false;
  return text.includes(quote) || text.includes('\\') || (quote.length === 1 && text.includes('\n'));
}
