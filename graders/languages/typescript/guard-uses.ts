// Keeps a suite from passing for want of what it tests. `typeof add` and `assert.ok(add)` would
// accept a stand-in for a missing function, and `assert.throws` the TypeError of a missing method.

import type { SyntaxNode } from '../syntax/tree';
import { type Edit, insertion } from './edits';
import { descendants, leadingRequire, type Names } from './names';
import { HOOKS } from './program';

const REFERENCE = /^(identifier|(member|subscript)_expression)$/;
const INSPECTIONS = ['typeof', '!', '==', '===', '!=', '!==', 'instanceof'];

interface Guard {
  node: SyntaxNode;
  before: string;
  after: string;
}

/** The edits that `open` go after all others at their offsets, and those that `close` before. */
export function guardUses(root: SyntaxNode, names: Names): { open: Edit[]; close: Edit[] } {
  const free = new Set(names.free);
  const guards = [...descendants(root)]
    .flatMap((node) => [...inspection(node, free), ...methodCall(node)])
    .sort((a, b) => b.node.span.end - a.node.span.end);
  return {
    open: guards.map(({ node, before }) => ({
      ...insertion(node.span.start, before),
      leads: true,
    })),
    close: guards.map(({ node, after }) => insertion(node.span.end, after)),
  };
}

function inspection(node: SyntaxNode, free: Set<string>): Guard[] {
  const { parent } = node;
  if (!parent || !REFERENCE.test(node.type) || free.has(node.text)) return [];
  const isOperation = parent.type === 'unary_expression' || parent.type === 'binary_expression';
  const isInspected =
    parent.type === 'arguments' ||
    (isOperation && parent.tokens.some((token) => INSPECTIONS.includes(token)));
  return isInspected ? [{ node, before: `${HOOKS}.use(`, after: ')' }] : [];
}

function methodCall(call: SyntaxNode): Guard[] {
  const callee = call.type === 'call_expression' ? call.field('function') : undefined;
  const [node, name] = [callee?.field('object'), callee?.field('property')];
  if (!node || name?.type !== 'property_identifier' || node.type === 'super') return [];
  // Brackets would end an optional chain, and a `require` has edits of its own.
  const head = call.text.slice(0, (call.field('arguments')?.span.start ?? 0) - call.span.start);
  if (head.includes('?.') || leadingRequire(node)) return [];
  return [{ node, before: `${HOOKS}.having(`, after: `, "${name.text}")` }];
}
