import type { MutationKind } from '../../model/verification';
import type { SyntaxNode, SyntaxTree } from '../tree';

/** A replacement for a stretch of a text, by UTF-16 offsets. */
export interface MutationEdit {
  kind: MutationKind;
  start: number;
  end: number;
  text: string;
}

/** What planting bugs needs to know of one grammar. The lists hold types of node. */
export interface MutationDialect {
  parse(text: string): Promise<SyntaxTree | undefined>;
  true: string;
  false: string;
  /** Those with a `condition` that chooses a branch. */
  branches: string[];
  numbers: string[];
  strings: string[];
  /** The name of the function or class that a node declares, if it declares one. */
  declaredName(node: SyntaxNode): string | undefined;
  /** Imports, types and the like, in which a change would be no bug that a student writes. */
  isLeftAlone(node: SyntaxNode): boolean;
  /** What stands in a statement's place when it is dropped. Undefined if it is not to be dropped. */
  dropped(node: SyntaxNode): string | undefined;
  /** Slips that only this language allows. */
  ownEdits?(node: SyntaxNode): MutationEdit[];
}

export function replace(kind: MutationKind, { span }: SyntaxNode, text: string): MutationEdit {
  return { kind, start: span.start, end: span.end, text };
}

/** The node's parent, and so on up to the root. */
export function* ancestorsOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let above = node.parent; above; above = above.parent) yield above;
}
