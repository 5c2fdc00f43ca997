import { parsePython } from './parse';
import type { SyntaxNode } from '../../../analysis/tree';
import {
  type MutationEdit,
  type MutationDialect,
  replace,
} from '../../../analysis/mutation/dialect';

const DECLARATIONS = ['class_definition', 'function_definition'];
const LEFT_ALONE = /^(\w*import\w*_statement|type|decorator|assert_statement|ERROR)$/;
const STATEMENTS = /^(expression|return|break|continue|raise|delete)_statement$/;
const IS_MAIN = /^(if\s+)?__name__\s*==\s*["']__main__["'](:\s*main\(\)\s*)?$/;

export const mutation: MutationDialect = {
  parse: parsePython,
  true: 'True',
  false: 'False',
  branches: ['if_statement', 'elif_clause', 'conditional_expression'],
  numbers: ['integer', 'float'],
  strings: ['string'],

  declaredName: (node) => (DECLARATIONS.includes(node.type) ? node.field('name')?.text : undefined),

  isLeftAlone: (node) =>
    LEFT_ALONE.test(node.type) ||
    IS_MAIN.test(node.text) ||
    (/^__\w+__$/.test(node.field('left')?.text ?? '') && node.type === 'assignment') ||
    isDocstringOrPlaceholder(node),

  dropped(node) {
    if (!STATEMENTS.test(node.type) || declaresVariable(node)) return undefined;
    const endsFunction = node.parent?.parent?.type === 'function_definition';
    return endsFunction && /^return(\s+None)?$/.test(node.text) ? undefined : 'pass';
  },

  ownEdits: rangeEdits,
};

function isDocstringOrPlaceholder({ type, children: [only] }: SyntaxNode): boolean {
  return type === 'expression_statement' && ['string', 'ellipsis'].includes(only?.type ?? '');
}

/** The first assignment to a name is its declaration, and dropping that is no subtle bug. */
function declaresVariable(statement: SyntaxNode): boolean {
  const [assignment] = statement.ofType('assignment');
  const target = assignment?.field('left');
  if (!assignment || !target) return false;
  if (!assignment.field('right')) return true;
  const names = target.type === 'identifier' ? [target] : target.children;
  if (['attribute', 'subscript'].includes(target.type)) return false;

  const scope = statement.ancestors.find(
    ({ type, parent }) => DECLARATIONS.includes(type) || !parent,
  )!;
  const earlier = scope.descendants.filter(({ span }) => span.start < statement.span.start);
  const known = new Set(earlier.flatMap(({ type, text }) => (type === 'identifier' ? text : [])));
  return names.some(({ type, text }) => type === 'identifier' && !known.has(text));
}

/** A loop's bound is in `range`, where other languages have a comparison. */
function rangeEdits(node: SyntaxNode): MutationEdit[] {
  if (node.type !== 'call' || node.field('function')?.text !== 'range') return [];
  const [first, second] = node.field('arguments')?.children ?? [];
  const stop = second ?? first;
  // A number is already moved, as a constant.
  if (!stop || ['integer', 'list_splat'].includes(stop.type)) return [];
  return ['-', '+'].map((sign) => replace('bound', stop, `${stop.text} ${sign} 1`));
}
