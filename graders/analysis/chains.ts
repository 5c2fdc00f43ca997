import type { Chain, Place, Reference, Survey } from './survey';
import type { SyntaxNode } from './tree';

/** The node types of which a language makes expressions such as `a.b[i].c`. */
export interface ChainSyntax {
  names: string[];
  /** The object is the first child, and the member the last. */
  members: string[];
  /** The object is the first child. */
  indexes: string[];
  /** These mean the same as their first child, as parentheses do. */
  wrappers: string[];
}

export const INDEX = '[]';

/** With the parts that are expressions of their own: indexes, and a start that is not a name. */
export function readChain(
  start: SyntaxNode,
  syntax: ChainSyntax,
): Chain & { head: SyntaxNode; inner: SyntaxNode[] } {
  const members: string[] = [];
  const inner: SyntaxNode[] = [];
  let head = start;
  for (let first = head.children[0]; first; head = first, first = head.children[0]) {
    if (syntax.members.includes(head.type)) {
      members.push(head.children.at(-1)!.text);
    } else if (syntax.indexes.includes(head.type) || syntax.wrappers.includes(head.type)) {
      if (syntax.indexes.includes(head.type)) members.push(INDEX);
      for (const child of head.children.slice(1)) inner.push(child);
    } else {
      break;
    }
  }
  members.reverse();
  if (syntax.names.includes(head.type)) return { root: head.text, members, head, inner };
  return { members, head, inner: [head, ...inner] };
}

/** `a.b.c` as a list, or undefined for any other expression. */
export function dottedName(
  node: SyntaxNode | undefined,
  syntax: ChainSyntax,
): string[] | undefined {
  const chain = node && readChain(node, syntax);
  if (chain?.root === undefined) return undefined;
  return [chain.root, ...chain.members.filter((member) => member !== INDEX)];
}

/** Records the chain as a reference, and visits the expressions inside it. */
export function referToChain(
  chain: ReturnType<typeof readChain>,
  reference: Omit<Reference, keyof Chain | 'place'>,
  at: Place,
  survey: Survey,
): void {
  const { root, members, inner } = chain;
  if (root !== undefined || members.length > 0) {
    survey.refer({ ...reference, root, members, place: at });
  }
  survey.visit(inner, at);
}
