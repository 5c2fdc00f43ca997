// Keeps a suite from passing for want of what it tests. `typeof add` and `assert.ok(add)` would
// accept a stand-in for a missing function, and `assert.throws` the TypeError of a missing method.

import type { SyntaxNode } from '../../../analysis/tree';
import { type Edit, insertion } from './edits';
import { descendants, leadingRequire, type Names } from './names';
import { HOOKS, type Yield } from '../program';

const REFERENCE = /^(identifier|(member|subscript)_expression)$/;
/** With what esbuild puts around an imported one. */
const BLOCK = /^(\(0, )?(\w+\.)?(describe|context|suite)(\.only)?\)?$/;
const INSPECTIONS = ['typeof', '!', '==', '===', '!=', '!==', 'instanceof', '&&', '||', '??'];

interface Guard {
  node: SyntaxNode;
  before: string;
  after: string;
}

/** The edits that `open` go after all others at their offsets, and those that `close` before. */
export function guardUses(root: SyntaxNode, names: Names): { open: Edit[]; close: Edit[] } {
  const free = new Set(names.free);
  const guards = [...descendants(root)]
    .flatMap((node) => [...inspection(node, free), ...methodCall(node), ...blockVariable(node)])
    .sort(({ node: a }, { node: b }) => a.span.start - b.span.start || b.span.end - a.span.end);
  return {
    open: guards.map(({ node, before }) => ({
      ...insertion(node.span.start, before),
      leads: true,
    })),
    close: guards.toReversed().map(({ node, after }) => insertion(node.span.end, after)),
  };
}

function inspection(node: SyntaxNode, free: Set<string>): Guard[] {
  const { parent } = node;
  if (!parent || !REFERENCE.test(node.type) || free.has(node.text)) return [];
  const isOperation = parent.type === 'unary_expression' || parent.type === 'binary_expression';
  const isInspected =
    parent.type === 'arguments' ||
    node.role === 'condition' ||
    (parent.type === 'parenthesized_expression' && parent.role === 'condition') ||
    (isOperation && parent.tokens.some((token) => INSPECTIONS.includes(token)));
  return isInspected ? [{ node, before: `${HOOKS}.use(`, after: ')' }] : [];
}

/** One that a `describe` cannot compute fails only the tests that use it, as at the top level. */
function blockVariable(declarator: SyntaxNode): Guard[] {
  const node = declarator.type === 'variable_declarator' && declarator.field('value');
  const body = declarator.parent?.parent?.parent;
  const callee = body?.parent?.type === 'arguments' && body.parent.parent?.field('function');
  if (!node || !callee || !BLOCK.test(callee.text) || body.tokens.includes('async')) return [];
  const yields: Yield = declarator.field('name')?.type === 'identifier' ? 'value' : 'pattern';
  return [{ node, before: `${HOOKS}.attempt(() => (`, after: `), "${yields}")` }];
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
