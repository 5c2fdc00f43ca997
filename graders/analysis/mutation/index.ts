import type { Language } from '../../languages/language';
import type { SyntaxNode } from '../tree';
import { constantEdits } from './constants';
import { type MutationEdit, type MutationDialect, replace } from './dialect';
import { operatorEdits } from './operators';

/** One small bug that could be planted in a text. */
export interface Mutation extends MutationEdit {
  /** The classes and functions around it, outermost first. */
  within: string[];
}

export interface Mutations {
  /** In the order of the text. No two give the same text, and none leaves it as it is. */
  mutations: Mutation[];
  /** The first line that the grammar could not read. Bugs may be missing from there on. */
  unreadLine?: number;
}

/** Lists the mutations of a source text. Its lines must end in LF. */
export async function mutationsOf(language: Language, text: string): Promise<Mutations> {
  const dialect = language.authoring?.().mutation;
  const tree = await dialect?.parse(text);
  if (!dialect || !tree) return { mutations: [], unreadLine: 1 };

  const found = new Map<string, Mutation>();
  // Without recursion, so that no nesting overflows the stack.
  for (const waiting = [{ node: tree.root, within: [] as string[] }]; waiting.length > 0;) {
    const { node, within: outer } = waiting.pop()!;
    if (node.parent && dialect.isLeftAlone(node)) continue;
    const name = dialect.declaredName(node);
    const within = name === undefined ? outer : [...outer, name];
    for (const edit of editsOf(node, dialect)) {
      const change = minimalEditKey(edit, text);
      if (change && !found.has(change)) found.set(change, { ...edit, within });
    }
    for (const child of node.children.toReversed()) waiting.push({ node: child, within });
  }
  return {
    mutations: [...found.values()].sort((a, b) => a.start - b.start),
    unreadLine: tree.errors[0]?.line,
  };
}

function editsOf(node: SyntaxNode, dialect: MutationDialect): MutationEdit[] {
  const placeholder = dialect.dropped(node);
  return [
    ...(placeholder === undefined ? [] : [replace('statement', node, placeholder)]),
    ...operatorEdits(node, dialect),
    ...constantEdits(node, dialect),
    ...(dialect.ownEdits?.(node) ?? []),
  ];
}

/** Identifies an edit by the characters that it really changes. Undefined if there are none. */
function minimalEditKey({ start, end, text }: MutationEdit, source: string): string | undefined {
  let [from, to] = [0, text.length];
  while (start < end && from < to && source[start] === text[from])
    [start, from] = [start + 1, from + 1];
  while (start < end && from < to && source[end - 1] === text[to - 1])
    [end, to] = [end - 1, to - 1];
  return start === end && from === to ? undefined : `${start}-${end}:${text.slice(from, to)}`;
}
