import { parse } from '../../../analysis/parser';
import type { SyntaxNode } from '../../../analysis/tree';
import {
  type MutationEdit,
  type MutationDialect,
  replace,
} from '../../../analysis/mutation/dialect';

const DECLARATIONS = /^(class|interface|enum|record|method|(compact_)?constructor)_declaration$/;
const LEFT_ALONE = /^(import_declaration|package_declaration|modifiers|assert_statement|ERROR)$/;
const STATEMENTS = /^(expression|return|break|continue|throw)_statement$/;
const LISTS = ['block', 'constructor_body', 'switch_block_statement_group'];

export const mutation: MutationDialect = {
  parse: (text) => parse('java', text),
  true: 'true',
  false: 'false',
  branches: ['if_statement', 'ternary_expression'],
  numbers: [
    ...['decimal_integer_literal', 'hex_integer_literal', 'binary_integer_literal'],
    'decimal_floating_point_literal',
  ],
  strings: ['string_literal'],

  declaredName: (node) => (DECLARATIONS.test(node.type) ? node.field('name')?.text : undefined),

  isLeftAlone: (node) =>
    LEFT_ALONE.test(node.type) || node.field('name')?.text === 'serialVersionUID',

  dropped(node) {
    if (!STATEMENTS.test(node.type) || node.parent?.type === 'switch_rule') return undefined;
    // Without it, the method would not compile.
    const endsMethod =
      node.type === 'return_statement' && node.parent?.parent?.type === 'method_declaration';
    if (endsMethod) return undefined;
    return LISTS.includes(node.parent?.type ?? '') ? '' : '{}';
  },

  ownEdits(node) {
    if (node.type === 'character_literal')
      return [replace('constant', node, node.text === "'x'" ? "'y'" : "'x'")];
    return node.type === 'return_statement' ? stubbed(node) : [];
  },
};

/** The compiler forbids dropping a `return`, so it gives what an unfinished method would. */
function stubbed(statement: SyntaxNode): MutationEdit[] {
  const [value] = statement.children;
  const owner = statement.ancestors.find(
    ({ type }) => type === 'method_declaration' || type === 'lambda_expression',
  );
  const type = owner?.field('type');
  if (!value || !type) return [];
  const stubs: Record<string, string[]> = {
    boolean_type: ['true', 'false'],
    integral_type: ['0'],
    floating_point_type: ['0'],
  };
  return (stubs[type.type] ?? ['null']).map((text) => replace('constant', value, text));
}
