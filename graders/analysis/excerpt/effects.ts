// Statements that declare nothing, as in a set-up method, are kept with the variables they change.

import type { SyntaxNode } from '../tree';
import { type Piece, piece } from './piece';

const CALLS =
  /^(call|call_expression|new_expression|method_invocation|object_creation_expression)$/;
export const SELF = /^(this|self|cls)$/;

export function variablePiece(node: SyntaxNode, names: string[]): Piece {
  const calls = node.descendants.some(({ type }) => CALLS.test(type));
  return piece(node, calls ? 'unless-secret' : 'named', names);
}

/** Only a change to the file's own `variables` counts, not a call on a class or a library. */
export function effectPiece(node: SyntaxNode, variables: Set<string>): Piece {
  const subjects = node.descendants
    .filter(({ type }) => type === 'expression_statement')
    .map(({ text }) => /^(?:(?:this|self|cls)\.)?([\p{L}\p{N}_$]+)/u.exec(text)?.[1] ?? '');
  const changed = subjects.filter((name) => variables.has(name));
  return piece(node, changed.length > 0 ? 'unless-secret' : 'always', changed);
}
