// Connects esbuild's CommonJS to the agent: its imports and its top-level statements go through
// the `Hooks`, and the whole becomes one function.

import type { SyntaxNode } from '../../../analysis/tree';
import { type Edit, insertion } from './edits';
import { boundBy, descendants, firstArgument, isGenerated, isRequire } from './names';
import { leadingRequire, type Names } from './names';
import { HOOKS, type Yield } from '../program';

const INERT_VALUE = /^(class|string|number|true|false|null|regex|identifier)$|function/;
const INERT_STATEMENT = /_declaration$|^(empty|return)_statement$/;
/** How esbuild ends the function that fills a namespace or a merged enum. */
const NAMESPACE_END = / = \{\}\)\);$/;
/** Where a variable is used in a way that a proxy can see. */
const VISIBLE_ROLES = ['function', 'constructor', 'object'];

export interface Shape {
  isStrict: boolean;
  awaits: boolean;
  /** By the name that the agent knows each by, the variables that it may read and write. */
  variables: [name: string, variable: string][];
}

/** The edits around all others. The inner function lets the code declare its own `__dirname`. */
export function wrapper(code: string, { isStrict, awaits, variables }: Shape): [Edit, Edit] {
  const bindings = variables.map(
    ([name, variable]) =>
      `[${JSON.stringify(name)}, () => ${variable}, (__value) => ${variable} = __value]`,
  );
  const head =
    `(function (${HOOKS}, exports, require, module, __filename, __dirname) { ` +
    `return (${awaits ? 'async ' : ''}function () { ${isStrict ? '"use strict"; ' : ''}` +
    `${HOOKS}.declare([${bindings.join(', ')}]);\n`;
  return [insertion(0, head), insertion(code.length, '\n}).call(exports); })')];
}

/** esbuild writes an `import` statement as `var import_x = require(...)`, or with `__toESM` around. */
export function redirectImports(
  root: SyntaxNode,
  source: string,
): { edits: Edit[]; imports: string[] } {
  const edits: Edit[] = [];
  const imports: string[] = [];
  const forEffect = importsForEffect(source);
  const calls = [...descendants(root)].filter(isRequire);
  for (const node of calls.sort((a, b) => a.span.start - b.span.start)) {
    const outer = node.parent?.parent;
    const call = outer?.field('function')?.text === '__toESM' ? outer : node;
    const declarator = call.parent?.parent?.parent === root ? call.parent : undefined;
    const variable =
      declarator?.type === 'variable_declarator' ? declarator.field('name')?.text : undefined;
    const specifier = firstArgument(node);
    if (!specifier || (call === node && !variable?.startsWith('import_'))) continue;

    let hook = 'importLater';
    if (variable !== undefined) {
      const name = specifier.text.slice(1, -1);
      hook = forEffect.includes(name) ? 'importForEffect' : 'import';
      imports.push(name);
    }
    edits.push({ start: call.span.start, end: specifier.span.start, text: `${HOOKS}.${hook}(` });
    edits.push({ start: specifier.span.end, end: call.span.end, text: ')' });
  }
  return { edits, imports };
}

export function importsForEffect(source: string): unknown[] {
  return Array.from(source.matchAll(/\bimport\s*(['"])(.*?)\1/g), (match) => match[2]);
}

/** Lets the agent give up any one top-level statement, or the value of any one variable. */
export function guardStatements(root: SyntaxNode, names: Names, awaits: boolean): Edit[] {
  return root.children.flatMap((statement) => {
    const declarators = statement.ofType('variable_declarator');
    if (declarators.length > 0)
      return declarators.flatMap((each) => guardValue(each, names, awaits));
    if (INERT_STATEMENT.test(statement.type)) return [];
    return awaits && hasAwait(statement)
      ? around(statement, `await ${HOOKS}.attemptLater(async () => { `, ` }, "nothing");`)
      : around(statement, 'try { ', ` } catch (__error) { ${HOOKS}.excuse(__error); }`);
  });
}

/** Whether a top-level statement calls something, other than to define or export. */
export function callsSomething(root: SyntaxNode): boolean {
  const isCall = (node: SyntaxNode): boolean => {
    const callee = (node.field('function') ?? node.field('constructor'))?.text;
    return callee !== undefined && !isGenerated(callee) && !callee.startsWith('Object.');
  };
  return root.children.some((statement) => {
    if (
      INERT_STATEMENT.test(statement.type) ||
      NAMESPACE_END.test(statement.text) ||
      statement.text.startsWith('__reExport(')
    )
      return false;
    if (statement.children[0]?.type === 'assignment_expression') return false;
    return [...descendants(statement, runsAtOnce)].some(isCall);
  });
}

function guardValue(declarator: SyntaxNode, names: Names, awaits: boolean): Edit[] {
  const target = declarator.field('name');
  const value = declarator.field('value');
  if (!target || !value || isGenerated(target.text)) return [];
  if (INERT_VALUE.test(value.type) && target.type === 'identifier') return [];
  if (/^__(name|toESM)$/.test(value.field('function')?.text ?? '')) return [];

  const yields: Yield = target.type === 'identifier' ? 'value' : 'pattern';
  const tail = `), "${yields}")`;
  if (awaits && hasAwait(value))
    return around(value, `await ${HOOKS}.attemptLater(async () => (`, tail);
  const call = leadingRequire(value);
  const specifier = firstArgument(call);
  if (!call || specifier?.type !== 'string') return around(value, `${HOOKS}.attempt(() => (`, tail);

  const canWait = boundBy(declarator).every((name) => names.usesOf(name).every(isVisibleUse));
  const hook = canWait ? `attemptRequire(${specifier.text}, ` : 'attempt(';
  const edits = around(value, `${HOOKS}.${hook}() => (`, tail);
  if (call.role === 'function') return edits;
  const variable = call === value && yields === 'value' ? `, "${target.text}"` : '';
  const { start, end } = call.span;
  return edits.toSpliced(1, 0, {
    start,
    end,
    text: `${HOOKS}.require(${specifier.text}${variable})`,
  });
}

// `x === LIMIT` or `if (DEBUG)` would go on silently with a stand-in for what could not be loaded.
function isVisibleUse({ role, parent }: SyntaxNode): boolean {
  if (VISIBLE_ROLES.includes(role ?? '') || parent?.type === 'extends_clause') return true;
  return role === 'right' && parent?.tokens.includes('instanceof') === true;
}

function hasAwait(statement: SyntaxNode): boolean {
  return [...descendants(statement, runsAtOnce)].some((node) => node.tokens.includes('await'));
}

function runsAtOnce(node: SyntaxNode): boolean {
  return !/function|method_definition/.test(node.type);
}

function around({ span }: SyntaxNode, before: string, after: string): Edit[] {
  return [insertion(span.start, before), insertion(span.end, after)];
}
