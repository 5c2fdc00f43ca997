// What could not be computed or imported is a placeholder, which fails the part when it is called or
// read from. These guards catch the uses that it cannot see, such as `typeof add` and `x === LIMIT`.

import type { SyntaxNode } from '../../../analysis/tree';
import { type Edit, insertion } from './edits';
import { descendants, leadingRequire, type Names } from './names';
import { HOOKS, type Yield } from '../program';

const REFERENCE = /^(identifier|(member|subscript)_expression)$/;
/** With what esbuild puts around an imported one. */
const BLOCK = /^(\(0, )?(\w+\.)?(describe|context|suite)(\.only)?\)?$/;
const INSPECTIONS = ['typeof', '!', '==', '===', '!=', '!==', 'instanceof', '&&', '||', '??'];
const HOLDERS = /^(array|switch_case|return_statement)$/;

export interface Guard {
  node: SyntaxNode;
  before: string;
  after: string;
}

/** The edits that `open` go after all others at their offsets, and those that `close` before. */
interface GuardEdits {
  open: Edit[];
  close: Edit[];
}

export function guardSuite(root: SyntaxNode, names: Names): GuardEdits {
  return editsOf(suiteGuards(root, names.free));
}

/** They also keep `assert.throws` from accepting the TypeError of a missing method. */
export function suiteGuards(root: SyntaxNode, globals: string[]): Guard[] {
  const free = new Set(globals);
  const inspection = (node: SyntaxNode): Guard[] =>
    REFERENCE.test(node.type) && !free.has(node.text) && isInspected(node)
      ? [{ node, before: `${HOOKS}.use(`, after: ')' }]
      : [];
  return [...descendants(root)].flatMap((node) => [
    ...inspection(node),
    ...methodCall(node),
    ...blockVariable(node),
  ]);
}

/** A placeholder is a function, so a loop over numbers pays for no call. */
export function guardVariables(names: Names, variables: string[]): GuardEdits {
  const uses = [...new Set(variables)].flatMap((name) => names.usesOf(name));
  return editsOf(
    uses
      .filter((node) => isInspected(node) || HOLDERS.test(node.parent?.type ?? ''))
      .map((node) => {
        const before = `(typeof ${node.text} === "function" ? ${HOOKS}.use(${node.text}) : `;
        return { node, before, after: ')' };
      }),
  );
}

export function editsOf(guards: Guard[]): GuardEdits {
  guards.sort(({ node: a }, { node: b }) => a.span.start - b.span.start || b.span.end - a.span.end);
  return {
    open: guards.map(({ node, before }) => ({
      ...insertion(node.span.start, before),
      leads: true,
    })),
    close: guards.toReversed().map(({ node, after }) => insertion(node.span.end, after)),
  };
}

function isInspected(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  const isOperation = parent.type === 'unary_expression' || parent.type === 'binary_expression';
  return (
    parent.type === 'arguments' ||
    node.role === 'condition' ||
    (parent.type === 'parenthesized_expression' && parent.role === 'condition') ||
    (isOperation && parent.tokens.some((token) => INSPECTIONS.includes(token)))
  );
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
