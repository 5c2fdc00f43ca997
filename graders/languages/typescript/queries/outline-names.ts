import { type Chain, readChain } from '../../../analysis/chains';
import type { Binding } from '../../../analysis/scope';
import type { Handler, Place } from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';

type Imported = Pick<Binding, 'module'> & { target: string[] };

/** A package goes by its name, and one of the student's files by its name alone. */
function moduleNamed(literal: SyntaxNode): Imported {
  const specifier = literal.text.slice(1, -1).replace(/^node:/, '');
  if (!specifier.startsWith('.')) return { target: specifier.split('/') };
  const parts = specifier.replace(/\.[cm]?[jt]sx?$/, '').split('/');
  const module = parts.at(-1)!;
  return { target: [module], module };
}

/** What `require('a').b` or `await import('a')` gives. */
export function required(node: SyntaxNode | undefined): Imported | undefined {
  if (!node) return undefined;
  const { head, members } = readChain(node);
  const call = head.type === 'await_expression' ? head.children[0] : head;
  const callee = call?.type === 'call_expression' ? call.children[0] : undefined;
  const literal = call?.field('arguments')?.children[0];
  if (literal?.type !== 'string' || (callee?.type !== 'import' && callee?.text !== 'require'))
    return undefined;
  const imported = moduleNamed(literal);
  return { ...imported, target: [...imported.target, ...members] };
}

export const importStatement: Handler = (node, at) => {
  const [clause] = node.ofType('import_clause', 'import_require_clause');
  const source = node.field('source') ?? clause?.field('source');
  if (!source) return;
  const { target, module } = moduleNamed(source);
  if (module !== undefined) at.survey.imports.add(module);
  const bind = (name: SyntaxNode | undefined, member = 'default'): void => {
    const full = member === 'default' ? target : [...target, member];
    if (name) at.bind(name, { kind: 'import', target: full, module });
  };
  for (const item of clause?.without('source') ?? []) {
    if (item.type !== 'named_imports') bind(item.children[0] ?? item);
    for (const specifier of item.ofType('import_specifier')) {
      bind(specifier.children.at(-1), specifier.field('name')?.text);
    }
  }
};

export const exportStatement: Handler = (node, at) => {
  const source = node.field('source');
  if (!source) return at.visit(node.children);
  const { module } = moduleNamed(source);
  if (module !== undefined) at.survey.imports.add(module);
};

/** Reads a chain, which may start from `globalThis` or from a `require`. */
export function chainOf(target: SyntaxNode, at: Place): Chain {
  const chain = readChain(target);
  const imported = required(chain.head);
  if (imported) {
    // The module gets a name that no variable can have, as if it had been imported above.
    chain.root = `require ${imported.target.join('/')}`;
    at.survey.scope.declare({
      name: chain.root,
      kind: 'import',
      line: target.span.line,
      ...imported,
    });
  } else if (chain.root === 'globalThis' && chain.members.length > 0) {
    chain.root = chain.members.shift();
  }
  return chain;
}

/** Gives a value to every name in a pattern: as new names if a `scope` is given, or as existing ones. */
export function assignTo(
  pattern: SyntaxNode | undefined,
  at: Place,
  details: Partial<Binding> = {},
): void {
  const { scope } = details;
  const pending = pattern ? [{ node: pattern, details }] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, details: whole } = next;
    const part = (key?: string): typeof details =>
      whole.target ? { ...whole, target: [whole.target, key ?? []].flat() } : {};
    if (node.type === 'identifier' || node.type === 'shorthand_property_identifier_pattern') {
      const own = node.type === 'identifier' ? whole : part(node.text);
      if (scope) at.bind(node, { ...own, scope });
      else at.refer('assign', node, { root: node.text, members: [] });
    } else if (node.type === 'pair_pattern') {
      const [key, value] = node.children;
      at.visit(key);
      if (value) pending.push({ node: value, details: part(key?.text) });
    } else if (node.type.endsWith('assignment_pattern') && node.children[0]) {
      pending.push({ node: node.children[0], details: whole });
      at.visit(node.field('right'));
    } else if (node.type.endsWith('_pattern')) {
      for (const child of node.children) pending.push({ node: child, details: part() });
    } else {
      at.refer('assign', node, chainOf(node, at));
    }
  }
}
