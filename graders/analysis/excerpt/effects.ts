// Statements that declare nothing, such as those of a set-up method. They belong to what they change.

import type { SyntaxNode } from '../tree';
import { descendants, type Piece, piece } from './piece';

const CALLS =
  /^(call|call_expression|new_expression|method_invocation|object_creation_expression)$/;
export const SELF = /^(this|self|cls)$/;

function callsAnything(node: SyntaxNode): boolean {
  return descendants(node).some(({ type }) => CALLS.test(type));
}

export function variablePiece(node: SyntaxNode, names: string[]): Piece {
  return piece(node, callsAnything(node) ? 'unless-secret' : 'named', names);
}

/** `variables` are the file's own, so that a call on a student's class or a library never counts. */
export function effectPiece(node: SyntaxNode, variables: Set<string>): Piece {
  const subjects = descendants(node)
    .filter(({ type }) => type === 'expression_statement')
    .map(({ text }) => /^(?:(?:this|self|cls)\.)?([\p{L}\p{N}_$]+)/u.exec(text)?.[1] ?? '');
  const changed = subjects.filter((name) => variables.has(name));
  return piece(node, changed.length > 0 ? 'unless-secret' : 'always', changed);
}
