// What a file declares and uses. It is read from esbuild's output, where types are gone and no
// name is both bound in one place and free in another.

import type { SyntaxNode } from '../../../analysis/tree';
import type { DeclarationKind } from '../program';

/** What esbuild calls a default export that has no name. */
export const ANONYMOUS_DEFAULT = 'stdin_default';

const GENERATED = /^(__[a-z]\w*(?<!__dirname|__filename)|stdin_\w+|import_\w+)$/;
const NAMES = ['identifier', 'type_identifier', 'shorthand_property_identifier'];
const SHORTHAND_BINDING = 'shorthand_property_identifier_pattern';
const BINDING_PARENTS = ['array_pattern', 'rest_pattern', 'pair_pattern'];
/** How esbuild ends the function that fills a namespace or a merged enum. */
const NAMESPACE_END = / = \{\}\)\);$/;
const BINDING_ROLES = ['name', 'pattern', 'parameter'];

export class Names {
  readonly declares = new Map<string, DeclarationKind>();
  readonly mentionsExports: boolean;
  private readonly uses = new Map<string, SyntaxNode[]>();
  private readonly bound = new Set<string>();

  constructor(root: SyntaxNode) {
    let mentionsExports = false;
    for (const node of descendants(root)) {
      if (node.children.length > 0) continue;
      const { text } = node;
      mentionsExports ||= text === 'exports' && node.type.endsWith('identifier');
      if (isBinding(node)) this.bound.add(text);
      else if (NAMES.includes(node.type)) {
        if (!this.uses.has(text)) this.uses.set(text, []);
        this.uses.get(text)?.push(node);
      }
    }
    this.mentionsExports = mentionsExports;
    for (const statement of root.children) this.declare(statement);
  }

  get free(): string[] {
    return [...this.uses.keys()].filter((name) => !this.bound.has(name));
  }

  usesOf(name: string): SyntaxNode[] {
    return this.uses.get(name) ?? [];
  }

  private declare(statement: SyntaxNode): void {
    const name = statement.field('name')?.text;
    if (name && statement.type.endsWith('_declaration')) {
      const kind = statement.type === 'class_declaration' ? 'class' : 'function';
      if (!isGenerated(name) || (name === ANONYMOUS_DEFAULT && kind === 'class'))
        this.declares.set(name, kind);
    }
    for (const declarator of statement.ofType('variable_declarator')) {
      const kind = kindOf(declarator);
      for (const bound of boundBy(declarator))
        if (!isGenerated(bound)) this.declares.set(bound, kind);
    }
  }
}

/** Whether a top-level statement calls something, other than to define, to export or to keep its result. */
export function isProgram(root: SyntaxNode, names: Names): boolean {
  const isCall = (node: SyntaxNode): boolean => {
    const callee = (node.field('function') ?? node.field('constructor'))?.text;
    return callee !== undefined && !isGenerated(callee) && !/^(Object\.|require$)/.test(callee);
  };
  const isUnused = (name: string): boolean => !isGenerated(name) && names.usesOf(name).length === 0;
  const actions = root.children.flatMap((statement) => {
    const { type, text, children } = statement;
    if (type.endsWith('_declaration'))
      return statement.ofType('variable_declarator').filter((one) => boundBy(one).every(isUnused));
    const defines = children[0]?.type === 'assignment_expression' || NAMESPACE_END.test(text);
    return defines ? [] : [statement];
  });
  return actions.some((action) => [...descendants(action, runsAtOnce)].some(isCall));
}

export function runsAtOnce(node: SyntaxNode): boolean {
  return !/function|method_definition/.test(node.type);
}

/** The specifiers of the source's imports that bind nothing. */
export function importsForEffect(source: string): unknown[] {
  return Array.from(source.matchAll(/\bimport\s*(['"])(.*?)\1/g), (match) => match[2]);
}

export function isGenerated(name: string): boolean {
  return GENERATED.test(name);
}

export function boundBy(declarator: SyntaxNode): string[] {
  const target = declarator.field('name');
  return target ? [...descendants(target)].filter(isBinding).map((node) => node.text) : [];
}

/** The call of `require` that an expression such as `require('a').b()` starts with. */
export function leadingRequire(expression: SyntaxNode | undefined): SyntaxNode | undefined {
  for (let node = expression; node; node = node.field('function') ?? node.field('object')) {
    if (isRequire(node)) return node;
  }
  return undefined;
}

export function isRequire(node: SyntaxNode | undefined): boolean {
  return node?.type === 'call_expression' && node.field('function')?.text === 'require';
}

export function firstArgument(call: SyntaxNode | undefined): SyntaxNode | undefined {
  return call?.field('arguments')?.children[0];
}

/** The node and all below it, in no particular order, and with no recursion to overflow. */
export function* descendants(
  root: SyntaxNode,
  enters: (node: SyntaxNode) => boolean = () => true,
): Generator<SyntaxNode> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (enters(node)) for (const child of node.children) pending.push(child);
  }
}

/** For a file that cannot be parsed: the declarations that start a line. */
export function guessDeclarations(text: string, indentation = ''): Map<string, DeclarationKind> {
  const modifiers = '(?:(?:export|default|abstract|async)\\s+)*';
  const pattern = `^${indentation}${modifiers}(class|function|const|let|var|enum|namespace)[\\s*]+([\\p{L}_$][\\p{L}\\d_$]*)(\\s*=\\s*require\\b)?`;
  const found = new Map<string, DeclarationKind>();
  for (const [, keyword, name = '', required] of text.matchAll(new RegExp(pattern, 'gmu'))) {
    if (isGenerated(name) || name === 'extends' || found.has(name)) continue;
    const other = required ? 'import' : 'variable';
    found.set(name, keyword === 'class' || keyword === 'function' ? keyword : other);
  }
  return found;
}

function isBinding({ type, role, parent }: SyntaxNode): boolean {
  if (type === SHORTHAND_BINDING) return true;
  if (!NAMES.includes(type) || !parent) return false;
  if (role === 'left')
    return parent.type === 'assignment_pattern' || parent.type === 'for_in_statement';
  return BINDING_ROLES.includes(role ?? '') || BINDING_PARENTS.includes(parent.type);
}

function kindOf(declarator: SyntaxNode): DeclarationKind {
  let value = declarator.field('value');
  const callee = value?.field('function')?.text;
  if (callee === '__name' || callee === '__toESM') value = firstArgument(value);
  if (leadingRequire(value)) return 'import';
  // A decorated class becomes `let _Name = class {}` and `let Name = _Name`.
  if (value?.type === 'class' || value?.text === `_${declarator.field('name')?.text}`)
    return 'class';
  return /function/.test(value?.type ?? '') ? 'function' : 'variable';
}
