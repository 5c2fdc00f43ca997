import type { SyntaxNode } from './tree';

/** A name with the members after it, such as `a.b[i].c`, which has the members `b`, `[]` and `c`. */
export interface Chain {
  /** Absent when the chain starts from some other expression. */
  root?: string;
  members: string[];
  /** The parts that are expressions of their own: indexes, and a start that is not a name. */
  inner?: SyntaxNode[];
}

export const INDEX = '[]';

// The node types of which any grammar makes a chain. The object is always the first child.
const NAME = /^((type_|shorthand_property_)?identifier|this|super)$/;
const MEMBER = /^(attribute|field_access|member_expression|(scoped|nested)_(type_)?identifier)$/;
export const SUBSCRIPT = /^(subscript|subscript_expression|array_access)$/;
/** These mean the same as their first child. */
const WRAPPER = /^((parenthesized|non_null|as|satisfies)_expression|generic_type)$/;

export function readChain(start: SyntaxNode): Chain & { head: SyntaxNode } {
  const members: string[] = [];
  const inner: SyntaxNode[] = [];
  let head = start;
  for (let first = head.children[0]; first; head = first, first = head.children[0]) {
    if (MEMBER.test(head.type)) {
      members.push(head.children.at(-1)!.text);
    } else if (SUBSCRIPT.test(head.type) || WRAPPER.test(head.type)) {
      if (SUBSCRIPT.test(head.type)) members.push(INDEX);
      for (const child of head.children.slice(1)) inner.push(child);
    } else {
      break;
    }
  }
  members.reverse();
  if (NAME.test(head.type)) return { root: head.text, members, head, inner };
  return { members, head, inner: [head, ...inner] };
}

/** `a.b.c` as a list, or undefined for any other expression. */
export function dottedName(node: SyntaxNode | undefined): string[] | undefined {
  const chain = node && readChain(node);
  if (chain?.root === undefined) return undefined;
  return [chain.root, ...chain.members.filter((member) => member !== INDEX)];
}
