import { parse } from '../parser';
import type { SyntaxNode } from '../tree';
import type { MutationDialect } from './dialect';

const DECLARATIONS = /^((abstract_)?class|(generator_)?function)_declaration$|^method_definition$/;
const HOLDERS = ['variable_declarator', 'public_field_definition'];
const FUNCTIONS = ['arrow_function', 'function_expression'];
const LEFT_ALONE =
  /^(import_statement|type_\w+|\w+_type|(interface|ambient)_declaration|decorator|ERROR)$/;
const STATEMENTS = /^(expression|return|break|continue|throw)_statement$/;
const LISTS = ['program', 'statement_block', 'switch_case', 'switch_default'];
/** Imports and exports in the older style, directives, and the test for being the main program. */
const PLUMBING =
  /^(require\([^()]*\)|require\.main\s*===?\s*module|["']use strict["'];?)$|^(module\.exports|exports\.\w+)\s*=\s*[\w{}\s,]+;?$/;

export const TYPESCRIPT: MutationDialect = {
  parse: (text) => parse('typescript', text),
  true: 'true',
  false: 'false',
  branches: ['if_statement', 'ternary_expression'],
  numbers: ['number'],
  strings: ['string', 'template_string'],

  declaredName(node) {
    const holdsFunction =
      HOLDERS.includes(node.type) && FUNCTIONS.includes(node.field('value')?.type ?? '');
    return holdsFunction || DECLARATIONS.test(node.type) ? node.field('name')?.text : undefined;
  },

  isLeftAlone: (node) =>
    LEFT_ALONE.test(node.type) ||
    node.role === 'source' ||
    PLUMBING.test(node.text) ||
    startsProgram(node),

  dropped(node) {
    if (!STATEMENTS.test(node.type) || /^super\s*\(/.test(node.text)) return undefined;
    // A function that just ends gives the same to a case.
    const endsFunction = node.parent?.parent?.field('parameters') !== undefined;
    if (endsFunction && /^return\s*(null|undefined)?;?$/.test(node.text)) return undefined;
    return LISTS.includes(node.parent?.type ?? '') ? '' : '{}';
  },
};

function startsProgram({ type, text }: SyntaxNode): boolean {
  return (
    type === 'if_statement' &&
    /^if\s*\(require\.main\s*===?\s*module\)[\s{]*(void )?main\(\);?[\s}]*$/.test(text)
  );
}
