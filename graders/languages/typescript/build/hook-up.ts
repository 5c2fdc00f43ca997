// Connects esbuild's CommonJS to the agent: its imports and its top-level statements go through
// the `Hooks`, and the whole becomes one function.

import type { SyntaxNode } from '../../../analysis/tree';
import { type Edit, insertion } from './edits';
import { boundBy, descendants, firstArgument, importsForEffect, isGenerated } from './names';
import { isRequire, leadingRequire, type Names, runsAtOnce } from './names';
import { HOOKS, type Yield } from '../program';

const INERT_VALUE = /^(string|number|true|false|null|regex|identifier)$|function/;
const INERT_STATEMENT = /function_declaration$|^(empty_statement|return_statement|comment)$/;
const GENERATED_STATEMENT = /^(__export|__name|module\.exports = __toCommonJS)\(/;
const COMMON_JS = ['require', 'module', 'exports', '__filename', '__dirname'];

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

/**
 * Lets the agent abandon any one top-level statement, or the value of any one variable or class.
 * `variables` are those that may then hold a placeholder.
 */
export function guardStatements(
  root: SyntaxNode,
  awaits: boolean,
  lineAt: (offset: number) => number,
): { edits: Edit[]; variables: string[] } {
  const variables: string[] = [];
  const guard = (statement: SyntaxNode): Edit[] => {
    if (statement.type === 'class_declaration') {
      const head = `let ${statement.field('name')?.text} = ${attempt(statement, awaits)}`;
      return around(statement, head, '), "value");');
    }
    const declarators = statement.ofType('variable_declarator');
    if (declarators.length === 0) {
      const [assignment] =
        statement.type === 'expression_statement' ? statement.ofType('assignment_expression') : [];
      const target = assignment?.field('left');
      // After `n = read();`, a loop that waits for `n` to reach 1 would never end.
      const inner =
        target?.type === 'identifier' ? guardValue(target, assignment?.field('right'), awaits) : [];
      if (target && inner.length > 0) {
        variables.push(target.text);
        return inner;
      }
      return awaits && hasAwait(statement)
        ? around(statement, `await ${HOOKS}.attemptLater(async () => { `, ` }, "nothing");`)
        : around(statement, 'try { ', ` } catch (__error) { ${HOOKS}.excuse(__error); }`);
    }
    return declarators.flatMap((declarator) => {
      const edits = guardValue(declarator.field('name'), declarator.field('value'), awaits);
      if (edits.length > 0) variables.push(...boundBy(declarator));
      return edits;
    });
  };
  const edits = root.children.flatMap((statement) => {
    const { type, text, span } = statement;
    if (INERT_STATEMENT.test(type) || GENERATED_STATEMENT.test(text)) return [];
    const guards = guard(statement);
    if (guards.length === 0 && !text.startsWith('var import_')) return [];
    // esbuild maps no opening bracket.
    const line = lineAt(span.start + text.search(/[^(]/));
    return [insertion(span.start, `${HOOKS}.at(${line}); `), ...guards];
  });
  return { edits, variables };
}

/** Without these, a loop that asks again after any exception could never be abandoned. */
export function guardCatches(root: SyntaxNode): Edit[] {
  if (!root.text.includes('catch')) return [];
  return [...descendants(root)].flatMap((node) => {
    const body = node.type === 'catch_clause' && node.field('body');
    return body ? [insertion(body.span.start + 1, ` ${HOOKS}.caught();`)] : [];
  });
}

/** Code that asks with `typeof` whether it is CommonJS gets Node's answer for an ES module. */
export function hideCommonJs(names: Names): Edit[] {
  return COMMON_JS.filter((name) => names.free.includes(name))
    .flatMap((name) => names.usesOf(name))
    .filter(({ parent }) => parent?.tokens.includes('typeof'))
    .map(({ span }) => insertion(span.start, 'void '));
}

function guardValue(
  target: SyntaxNode | undefined,
  value: SyntaxNode | undefined,
  awaits: boolean,
): Edit[] {
  if (!target || !value || isGenerated(target.text)) return [];
  if (INERT_VALUE.test(value.type) && target.type === 'identifier') return [];
  if (/^__(name|toESM)$/.test(value.field('function')?.text ?? '')) return [];

  const yields: Yield = target.type === 'identifier' ? 'value' : 'pattern';
  const tail = `), "${yields}")`;
  const call = leadingRequire(value);
  const specifier = firstArgument(call);
  if (!call || specifier?.type !== 'string' || (awaits && hasAwait(value)))
    return around(value, attempt(value, awaits), tail);

  const edits = around(value, `${HOOKS}.attemptRequire(${specifier.text}, () => (`, tail);
  if (call.role === 'function') return edits;
  const variable = call === value && yields === 'value' ? `, "${target.text}"` : '';
  const { start, end } = call.span;
  return edits.toSpliced(1, 0, {
    start,
    end,
    text: `${HOOKS}.require(${specifier.text}${variable})`,
  });
}

function attempt(value: SyntaxNode, awaits: boolean): string {
  return awaits && hasAwait(value)
    ? `await ${HOOKS}.attemptLater(async () => (`
    : `${HOOKS}.attempt(() => (`;
}

function hasAwait(statement: SyntaxNode): boolean {
  return [...descendants(statement, runsAtOnce)].some((node) => node.tokens.includes('await'));
}

function around({ span }: SyntaxNode, before: string, after: string): Edit[] {
  return [insertion(span.start, before), insertion(span.end, after)];
}
