// The edits that make a test file for jest or vitest gradable: no test is left out by `.only`, and
// what the student's code lacks fails only the tests that use it.

import type { SyntaxNode } from '../../../analysis/tree';
import { HOOKS } from '../program';
import { type Edit, insertion } from './edits';
import { editsOf, type Guard, suiteGuards } from './guard-uses';
import { boundBy, descendants, firstArgument, isRequire, Names, runsAtOnce } from './names';

const DECLARER = /^[xf]?(describe|suite|it|test)$/;
const HOOK = /^(before|after)(Each|All)$/;
const API = /^(vi|vitest|jest)$/;
const OWN_MODULE = /^(vitest|@jest\/globals)$/;
/** The calls that babel-jest and ts-jest move to the top of their block. */
const HOISTED = /^jest\.(mock|unmock|deepUnmock|enableAutomock|disableAutomock)\(/;

export function suiteEdits(root: SyntaxNode, runsSkipped: boolean, isVitest: boolean): Edit[] {
  const imported = importsOf(root);
  const names = new Names(root);
  const nodes = [...descendants(root)];
  const isOwn = (pattern: RegExp, node: SyntaxNode | undefined): boolean => {
    const head = node && headOf(node).text;
    return head !== undefined && pattern.test(head) && !imported.has(head);
  };
  // `test.each(table)(title, body)` declares with its outer call.
  const calls = nodes.filter((node) => node.type === 'call_expression' && node.role !== 'function');
  const declarations = calls.filter(
    (call) => isOwn(DECLARER, call) && argumentsOf(call).length > 1,
  );
  const timed = isVitest ? [...declarations, ...calls.filter((call) => isOwn(HOOK, call))] : [];

  const free = names.free.filter((name) => !imported.has(name));
  const guards = [
    ...suiteGuards(root, free),
    ...root.children.flatMap(topVariables),
    ...nodes.flatMap((node) => importGuard(node, imported)),
    ...declarations.flatMap(blockGuard),
    ...timed.flatMap(timeoutGuards),
  ].filter(({ node }) => {
    // The runners find their own calls by how they are written.
    const isReceiver = node.role === 'object' && (isOwn(API, node) || isOwn(DECLARER, node));
    return !isReceiver && !(node.role === 'value' && /\bvi\.(hoisted|mock)\b/.test(node.text));
  });
  const { open, close } = editsOf(guards);
  return [...close, ...open, ...declarations.flatMap((call) => switchOn(call, runsSkipped))];
}

/**
 * Each call becomes a function, since those are hoisted with no line moving. `first` calls the ones
 * of the top level, which must run before the imports.
 */
export function hoistForJest(root: SyntaxNode): { before: Edit[]; after: Edit[]; first: string } {
  const hoisted = { before: [] as Edit[], after: [] as Edit[], first: '' };
  for (const node of descendants(root)) {
    const { type, text, span, parent } = node;
    // Every module is given `jest`, and an import of it would come too late.
    if (text === 'jest' && type === 'import_specifier')
      hoisted.after.push(insertion(span.end, ' as __jest'));
    if (text === 'jest' && type === 'shorthand_property_identifier_pattern')
      hoisted.after.push(insertion(span.end, ': __jest'));
    if (type !== 'expression_statement' || !HOISTED.test(text)) continue;
    const name = `__hoisted${span.start}`;
    if (parent === root) hoisted.first += `${name}(); `;
    else if (parent?.type === 'statement_block')
      hoisted.after.push(insertion(parent.span.start + 1, `${name}();`));
    else continue;
    hoisted.before.push(insertion(span.start, `function ${name}() { `));
    hoisted.after.push(insertion(span.end, ' }'));
  }
  return hoisted;
}

/** The specifier of each name that the file imports, other than from its runner. */
function importsOf(root: SyntaxNode): Map<string, string> {
  const statements = root.ofType('import_statement').map((statement) => {
    const names = [...descendants(statement)]
      .filter(
        ({ type, parent, role }) =>
          type === 'identifier' && (role === 'alias' || !parent?.field('alias')),
      )
      .map(({ text }) => text);
    return { names, from: statement.field('source') };
  });
  const required = root.children
    .flatMap((statement) => statement.ofType('variable_declarator'))
    .filter((declarator) => isRequire(declarator.field('value')))
    .map((declarator) => ({
      names: boundBy(declarator),
      from: firstArgument(declarator.field('value')),
    }));
  return new Map(
    [...statements, ...required].flatMap(({ names, from }) => {
      const specifier = from?.text.slice(1, -1) ?? '';
      return OWN_MODULE.test(specifier) ? [] : names.map((name) => [name, specifier] as const);
    }),
  );
}

/** It keeps `toThrow` from accepting the TypeError of a missing export. */
function importGuard(node: SyntaxNode, imported: Map<string, string>): Guard[] {
  const { type, role, parent } = node;
  const from = type === 'identifier' ? imported.get(node.text) : undefined;
  const isUsed = role === 'function' || role === 'constructor' || role === 'object';
  if (from === undefined || !isUsed || parent?.text.startsWith(`${node.text}?.`)) return [];
  return [
    { node, before: `(${HOOKS}.defined(`, after: `, "${node.text}", ${JSON.stringify(from)}))` },
  ];
}

function topVariables(statement: SyntaxNode): Guard[] {
  return statement.ofType('variable_declarator').flatMap((declarator) => {
    const node = declarator.field('value');
    if (!node || !/^(new|call|member)_expression$/.test(node.type) || isRequire(node)) return [];
    if ([...descendants(node, runsAtOnce)].some(({ tokens }) => tokens.includes('await')))
      return [];
    const yields = declarator.field('name')?.type === 'identifier' ? 'value' : 'pattern';
    return { node, before: `${HOOKS}.attempt(() => (`, after: `), "${yields}")` };
  });
}

function blockGuard(call: SyntaxNode): Guard[] {
  const node = argumentsOf(call).find(({ type }) => type.includes('function'));
  const isBlock = /describe|suite/.test(headOf(call).text);
  return node && isBlock ? [{ node, before: `${HOOKS}.block(`, after: ')' }] : [];
}

/** vitest fixes a timer as the test is declared. */
function timeoutGuards(call: SyntaxNode): Guard[] {
  const given = argumentsOf(call).slice(1);
  const options = given
    .flatMap((node) => node.ofType('pair'))
    .filter((pair) => pair.field('key')?.text === 'timeout');
  const last = given
    .slice(-1)
    .filter(({ type }) => type !== 'object' && !type.includes('function'));
  return [...last, ...options.flatMap((pair) => pair.field('value') ?? [])].map((node) => ({
    node,
    before: `${HOOKS}.timeout(`,
    after: ')',
  }));
}

/** A forgotten `.only` must not shrink the rubric. */
function switchOn(call: SyntaxNode, runsSkipped: boolean): Edit[] {
  const head = headOf(call);
  const { start } = head.span;
  const edits = (runsSkipped ? /^[fx]/ : /^f/).test(head.text)
    ? [{ start, end: start + 1, text: '' }]
    : [];
  for (let link = head; link.parent && link !== call; link = link.parent) {
    const property = link.parent.field('property');
    if (property?.text === 'only' || (property?.text === 'skip' && runsSkipped))
      edits.push({ start: link.span.end, end: property.span.end, text: '' });
  }
  return edits;
}

/** The `test` of `test.skip.each(table)(title, body)`. */
function headOf(node: SyntaxNode): SyntaxNode {
  const inner = node.field('function') ?? node.field('object');
  return inner ? headOf(inner) : node;
}

function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.field('arguments')?.children ?? [];
}
