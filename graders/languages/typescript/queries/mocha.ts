// Which of a file's tests each statement makes, as far as titles can tell without running it.

import type { SyntaxNode } from '../../../analysis/tree';
import type { KnownTest } from '../../../analysis/excerpt/piece';

// A bundler numbers a name that several modules import.
const BLOCK = /^(\w+\.)?[xf]?(describe|context|suite)\d*(\.\w+)*((?<=\.\w+)[(`][^]*)?$/;
const TEST =
  /^(mocha\d*\.)?[xf]?(it|test|specify)\d*(\.(only|skip|todo|concurrent|sequential|failing|fails))*(\.(each|for|skipIf|runIf)[(`<][^]*)?$/;
const HOOK = /^(\w+\.)?(before|after)(Each|All)?\d*$/;
/** jest and vitest fill these in from a row of `each`. */
const PLACEHOLDER = /%[a-z#$%]|\$[\w.#]+/;

const calleeOf = (node: SyntaxNode | undefined): string =>
  node?.type === 'call_expression' ? (node.field('function')?.text ?? '') : '';
const callOf = (statement: SyntaxNode): SyntaxNode | undefined =>
  statement.type === 'expression_statement' ? statement.children[0] : undefined;
const isTitled = (node: SyntaxNode): boolean =>
  BLOCK.test(calleeOf(node)) || TEST.test(calleeOf(node));

export const isBlock = (statement: SyntaxNode): boolean => BLOCK.test(calleeOf(callOf(statement)));
export const isHook = (statement: SyntaxNode): boolean => HOOK.test(calleeOf(callOf(statement)));

/** The calls of `describe` and `it` in a node, other than those inside one. */
function titledCalls(node: SyntaxNode): SyntaxNode[] {
  return isTitled(node) ? [node] : node.children.flatMap(titledCalls);
}

/** The functions that make tests when they are called, directly or through each other. */
export function makersIn(root: SyntaxNode): Set<string> {
  const functions = root.descendants.filter(
    (node) =>
      node.type === 'function_declaration' ||
      (node.type === 'variable_declarator' && /function/.test(node.field('value')?.type ?? '')),
  );
  const makers = new Set<string>();
  for (let size = -1; size < makers.size;) {
    size = makers.size;
    for (const node of functions.filter((each) => makesTests(each, makers)))
      makers.add(node.field('name')?.text ?? '');
  }
  return makers;
}

export function makesTests(node: SyntaxNode, makers: Set<string>): boolean {
  return node.descendants.some(
    (each) => isTitled(each) || (each.type === 'identifier' && makers.has(each.text)),
  );
}

/** Shares out the tests of one block, whose titles stand at `depth` in their paths. */
export function shareOut(
  statements: SyntaxNode[],
  tests: KnownTest[],
  depth: number,
): Map<SyntaxNode, KnownTest[]> {
  const claims = statements.map((statement) => ({
    statement,
    strengths: tests.map(claimOf(statement, depth)),
  }));
  const strongest = tests.map((_, index) =>
    Math.max(...claims.map(({ strengths }) => strengths[index] ?? -1)),
  );
  return new Map(
    claims.map(({ statement, strengths }) => [
      statement,
      tests.filter((_, index) => (strengths[index] ?? -1) >= Math.max(0, strongest[index] ?? 0)),
    ]),
  );
}

/** How surely a statement makes a test: by its whole title, by a part, perhaps (0), or not (-1). */
function claimOf(statement: SyntaxNode, depth: number): (test: KnownTest) => number {
  const calls = titledCalls(statement);
  const texts = statement.descendants.flatMap((node) =>
    node.type === 'string' ? textsOf(node) : [],
  );
  return ({ path }) => {
    const title = path[depth] ?? '';
    const mentioned = texts.some((text) => text !== '' && title.includes(text)) ? 1 : 0;
    if (calls.length === 0) return texts.includes(title) ? 2 : mentioned;
    const strengths = calls.map((call) => {
      if (BLOCK.test(calleeOf(call)) === (path.length === depth + 1)) return -1;
      const written = textsOf(call.field('arguments')?.children[0]);
      const hasRows = /\.(each|for)\b/.test(calleeOf(call));
      const parts = hasRows ? written.flatMap((part) => part.split(PLACEHOLDER)) : written;
      const pattern = parts.map((part) => part.replace(/[^\w\s]/g, '\\$&')).join('[^]*');
      if (!new RegExp(`^${pattern}$`).test(title)) return -1;
      return parts.length === 1 ? 4 : mentioned + (parts.join('') === '' ? 0 : 2);
    });
    return Math.max(...strengths);
  };
}

/** The fixed parts of a title, between which anything may stand. */
function textsOf(node: SyntaxNode | undefined): string[] {
  if (node?.type === 'binary_expression' && node.tokens.includes('+')) {
    const [left, right] = [textsOf(node.field('left')), textsOf(node.field('right'))];
    return [...left.slice(0, -1), `${left.at(-1)}${right[0]}`, ...right.slice(1)];
  }
  if (node?.type !== 'string' && node?.type !== 'template_string') return ['', ''];
  const parts = [''];
  for (const { type, text } of node.children) {
    if (type === 'string_fragment') parts[parts.length - 1] += text;
    else if (/^\\['"`\\]$/.test(text)) parts[parts.length - 1] += text.slice(1);
    else parts.push('');
  }
  return parts;
}
