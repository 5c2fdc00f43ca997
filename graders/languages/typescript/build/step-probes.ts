// Puts a step before each statement of a file as the student wrote it, and has each function say
// when it starts and ends. No line moves. Statements on one line share a step, as in Java and Python.

import { type Insertion, withInsertions } from '../../../analysis/loops';
import type { SyntaxNode } from '../../../analysis/tree';
import { HOOKS } from '../program';

const PROBES = `${HOOKS}.probes`;
const FUNCTION =
  /^((generator_)?function(_declaration|_expression)?|arrow_function|method_definition)$/;
const STATEMENT_LIST = /^(program|statement_block|switch_case|switch_default)$/;
/** The `while` of a loop has its step in its condition. */
const STEPPED =
  /^((expression|if|switch|for|for_in|return|throw|break|continue|labeled)_statement|(lexical|variable)_declaration)$/;
const TYPES_ONLY = /^(ambient_declaration|interface_declaration|type_alias_declaration)$/;

interface Variable {
  name: string;
  /** The offset from which it has a value. */
  from: number;
}

interface Scope {
  /** The expression for the running `Call`. */
  call: string;
  own: Variable[];
  /** The variables of outer scopes that the function uses. */
  shared: string[];
  /** What an inner function could use, besides `own`. */
  outer: string[];
  /** The lines on which the function has a step so far. */
  lines: Set<number>;
}

export function withStepProbes(text: string, root: SyntaxNode): string {
  const insertions: Insertion[] = [];
  const put = (offset: number, inserted: string): void => void insertions.push([offset, inserted]);
  const around = (node: SyntaxNode, before: string, inside: () => void, after: string): void => {
    put(node.span.start, before);
    inside();
    put(node.span.end, after);
  };

  function visit(node: SyntaxNode, outer: Scope): void {
    if (TYPES_ONLY.test(node.type)) return;
    if (FUNCTION.test(node.type)) return visitFunction(node, outer);
    const scope = { ...outer, own: [...outer.own, ...declaredIn(node)] };
    const inside = (): void => visitParts(node, scope);
    if (!hasStep(node)) return inside();
    const step = `${stepAt(node, outer)}; `;
    if (STATEMENT_LIST.test(node.parent?.type ?? '')) around(node, step, inside, '');
    else around(node, `{ ${step}`, inside, ' }');
  }

  function visitParts(node: SyntaxNode, scope: Scope): void {
    const { type, span } = node;
    // The first statement of a `do` starts each turn.
    if (type === 'do_statement') scope.lines.delete(span.line);
    const pauses = type === 'await_expression' || type === 'yield_expression';
    if (pauses) put(span.start, `${PROBES}.resume(${scope.call}, `);
    for (const part of node.parts) {
      const inside = (): void => (part.isNamed ? visit(part, scope) : undefined);
      const isOperand = part.isNamed && part.type !== 'comment';
      if (pauses && isOperand) {
        around(part, ` ${PROBES}.pause(${scope.call}, (`, inside, '))');
      } else if (type === 'return_statement' && isOperand) {
        around(part, ` ${scope.call}.value = (`, inside, ')');
      } else if (part.role === 'condition' && /^(while|do)_statement$/.test(type)) {
        put(part.span.start + 1, `${stepAt(part, scope, part, type === 'while_statement')}, `);
        inside();
      } else if (type === 'for_statement' && part.type === ')') {
        // The step of a turn comes before the increment, where there is one.
        if (!node.field('increment')) put(part.span.start, stepAt(node, scope, part, true));
      } else if (type === 'for_statement' && part.role === 'increment') {
        around(part, `${stepAt(node, scope, part, true)}, `, inside, '');
      } else if (type === 'for_in_statement' && part.role === 'body') {
        // Where the body starts on a later line, the loop's own step also serves its first turn.
        const [first] = part.type === 'statement_block' ? part.children : [part];
        const isOnOneLine = first?.span.line === span.line;
        around(part, `{ ${stepAt(node, scope, node, isOnOneLine)}; `, inside, ' }');
      } else if (type === 'class_body' && part.type === '}') {
        put(part.span.start, privateFields(node));
      } else {
        inside();
      }
    }
    if (!pauses) return;
    const isBare = node.children.length === 0;
    put(span.end, isBare ? ` ${PROBES}.pause(${scope.call}))` : ')');
  }

  function visitFunction(node: SyntaxNode, outer: Scope): void {
    const body = node.field('body');
    if (!body) return;
    const scope = scopeOf(node, outer);
    const enter = `const __call = ${PROBES}.enter(${JSON.stringify(nameOf(node))}); try { `;
    const leave = ` } finally { ${PROBES}.leave(__call); } `;
    if (body.type !== 'statement_block') {
      const start = `{ ${enter}${stepAt(body, scope)}; return __call.value = (`;
      return around(body, start, () => visit(body, scope), `);${leave}}`);
    }
    const [first] = body.children;
    if (first && isDirective(first)) put(first.span.end, `; ${enter}`);
    else put(body.span.start + 1, ` ${enter}`);
    const inner = { ...scope, own: [...scope.own, ...declaredIn(body)] };
    for (const statement of body.children) visit(statement, inner);
    put(body.span.end - 1, leave);
  }

  const classes = root.descendants.filter(({ type }) => type.endsWith('class_declaration'));
  const outer = classes.flatMap((each) => each.field('name')?.text ?? []);
  visit(root, { call: `${PROBES}.top`, own: hoistedIn(root), shared: [], outer, lines: new Set() });
  return `${withInsertions(text, insertions)}\n;${PROBES}.leave(${PROBES}.top);`;
}

/**
 * Shows the variables that have a value where `position` starts. It is skipped if the call's last
 * step was on the same line, unless it starts a turn of a loop.
 */
function stepAt(node: SyntaxNode, scope: Scope, position = node, startsTurn = false): string {
  const { call, own, shared, lines } = scope;
  const again = !startsTurn && lines.has(node.span.line);
  lines.add(node.span.line);
  const names = own.filter(({ from }) => from <= position.span.start).map(({ name }) => name);
  const others = shared.filter((name) => !own.some((variable) => variable.name === name));
  const at = `${PROBES}.at(${call}, ${node.span.line}${again ? ', true' : ''})`;
  return `${at} && ${PROBES}.show(${call}, ${readers(names)}, ${readers(others)})`;
}

function readers(names: string[], owner = ''): string {
  const each = [...new Set(names)].map((name) => `["${name}"]: () => ${owner}${name}`);
  return `{ ${each.join(', ')} }`;
}

function hasStep(node: SyntaxNode): boolean {
  const { type, role, parent } = node;
  const declaration = type === 'export_statement' ? node.field('declaration') : node;
  if (!declaration || !STEPPED.test(declaration.type) || isDirective(node)) return false;
  if (role === 'initializer' || role === 'condition') return false;
  if (/^(export|labeled)_statement$/.test(parent?.type ?? '')) return false;
  // What only defines or imports would bury the rest when a file is loaded.
  const onlyDefines = (value?: SyntaxNode): boolean =>
    !!value && (FUNCTION.test(value.type) || value.field('function')?.text === 'require');
  const values = declaration.ofType('variable_declarator').map((one) => one.field('value'));
  const isExport = /^(module\.)?exports\b/.test(node.text);
  return (
    parent?.type !== 'program' || !(isExport || (values.length > 0 && values.every(onlyDefines)))
  );
}

function isDirective({ type, children }: SyntaxNode): boolean {
  return type === 'expression_statement' && children[0]?.type === 'string';
}

function scopeOf(node: SyntaxNode, { own, shared, outer }: Scope): Scope {
  const parameters = node.field('parameter') ?? node.field('parameters');
  const isStatic = node.tokens.includes('static');
  const hasThis = node.type === 'method_definition' && !isStatic;
  const keepsThis = node.type === 'arrow_function';
  const visible = [...new Set([...own.map(({ name }) => name), ...shared, ...outer])];
  const used = new Set(node.descendants.filter(isName).map(({ text }) => text));
  const usable = visible.filter((name) => name !== 'this' || keepsThis);
  return {
    call: '__call',
    own: [
      ...[...(hasThis ? ['this'] : []), ...boundBy(parameters)].map((name) => ({ name, from: 0 })),
      ...hoistedIn(node),
    ],
    shared: [...(isStatic ? ['this'] : []), ...usable].filter((name) => used.has(name)),
    outer: usable,
    lines: new Set(),
  };
}

function isName({ type }: SyntaxNode): boolean {
  return /^(identifier|this|shorthand_property_identifier)$/.test(type);
}

/** The variables whose scope is this block, loop or `catch`. */
function declaredIn(node: SyntaxNode): Variable[] {
  const head = node.type === 'catch_clause' ? node.field('parameter') : undefined;
  const item = node.type === 'for_in_statement' ? node.field('left') : undefined;
  if (head ?? item) return variablesOf((head ?? item) as SyntaxNode);
  const statements =
    node.type === 'switch_body' ? node.children.flatMap((arm) => arm.children) : node.children;
  return statements
    .map((one) => (one.type === 'export_statement' && one.field('declaration')) || one)
    .filter(({ type }) => type === 'lexical_declaration')
    .flatMap(({ children }) => children.flatMap(variablesOf));
}

/** The `var`s of a function or a file. */
function hoistedIn(node: SyntaxNode): Variable[] {
  return node.children.flatMap((child) => {
    if (child.type === 'variable_declaration') return child.children.flatMap(variablesOf);
    return /statement|clause|switch/.test(child.type) ? hoistedIn(child) : [];
  });
}

function variablesOf(node: SyntaxNode): Variable[] {
  const pattern = node.type === 'variable_declarator' ? node.field('name') : node;
  return boundBy(pattern).map((name) => ({ name, from: node.span.end }));
}

function boundBy(pattern: SyntaxNode | undefined): string[] {
  if (!pattern) return [];
  const { type, text, children } = pattern;
  if (type === 'identifier' || type === 'shorthand_property_identifier_pattern') return [text];
  if (type.endsWith('_parameter')) return boundBy(pattern.field('pattern'));
  if (type === 'pair_pattern') return boundBy(pattern.field('value'));
  if (type.endsWith('assignment_pattern')) return boundBy(pattern.field('left'));
  return /_pattern$|^formal_parameters$/.test(type) ? children.flatMap(boundBy) : [];
}

function nameOf(node: SyntaxNode): string {
  const { parent } = node;
  const name = (node.field('name') ?? parent?.field('name') ?? parent?.field('key'))?.text;
  if (name !== 'constructor') return name ?? '<anonymous>';
  return `new ${parent?.parent?.field('name')?.text ?? 'object'}`;
}

function privateFields(body: SyntaxNode): string {
  const names = body
    .ofType('public_field_definition')
    .filter(({ tokens }) => !tokens.includes('static'))
    .flatMap((field) => field.ofType('private_property_identifier').map(({ text }) => text));
  if (names.length === 0) return '';
  return `; static { ${PROBES}.fields(this, (object) => (${readers(names, 'object.')})); } `;
}
