import type { MutationKind } from '../../model/verification';
import type { SyntaxNode, SyntaxTree } from '../tree';

/** Replaces a range of a text, given in UTF-16 offsets. */
export interface MutationEdit {
  kind: MutationKind;
  start: number;
  end: number;
  text: string;
}

/** What mutation needs to know of one grammar. The lists hold node types. */
export interface MutationDialect {
  parse(text: string): Promise<SyntaxTree | undefined>;
  true: string;
  false: string;
  /** The nodes with a `condition` that chooses a branch. */
  branches: string[];
  numbers: string[];
  strings: string[];
  /** The name of the function or class that a node declares, if it declares one. */
  declaredName(node: SyntaxNode): string | undefined;
  /** Imports, types and the like, in which a change would be no bug that a student writes. */
  isLeftAlone(node: SyntaxNode): boolean;
  /** The replacement for a deleted statement. Undefined if the node must not be deleted. */
  dropped(node: SyntaxNode): string | undefined;
  /** Mutations that are specific to this language. */
  ownEdits?(node: SyntaxNode): MutationEdit[];
}

export function replace(kind: MutationKind, { span }: SyntaxNode, text: string): MutationEdit {
  return { kind, start: span.start, end: span.end, text };
}
