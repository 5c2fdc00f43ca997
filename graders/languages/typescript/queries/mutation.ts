import { parse } from '../../../analysis/parser';
import type { MutationDialect } from '../../../analysis/mutation/dialect';

const DECLARATIONS = /^((abstract_)?class|(generator_)?function)_declaration$|^method_definition$/;
const HOLDERS = ['variable_declarator', 'public_field_definition', 'pair', 'assignment_expression'];
const FUNCTIONS = ['arrow_function', 'function_expression'];
const LEFT_ALONE =
  /^(import_statement|type_\w+|\w+_type|(interface|ambient)_declaration|decorator|ERROR)$/;
const STATEMENTS = /^(expression|return|break|continue|throw)_statement$/;
const LISTS = ['program', 'statement_block', 'switch_case', 'switch_default'];
/** Imports and exports in the older style, directives, and the test for being the main program. */
const PLUMBING =
  /^(require\([^()]*\)|require\.main\s*===?\s*module|["']use strict["'];?)$|^(module\.exports|exports\.\w+)\s*=\s*[\w{}\s,]+;?$/;
const STARTS_PROGRAM = /^if\s*\(require\.main\s*===?\s*module\)[\s{]*(void )?main\(\);?[\s}]*$/;

export const mutation: MutationDialect = {
  parse: (text) => parse('typescript', text),
  true: 'true',
  false: 'false',
  branches: ['if_statement', 'ternary_expression'],
  numbers: ['number'],
  strings: ['string', 'template_string'],

  declaredName(node) {
    if (DECLARATIONS.test(node.type)) return node.field('name')?.text;
    // A function without a name goes by that of the variable, field or key that holds it.
    const holder = FUNCTIONS.includes(node.type) ? node.parent : undefined;
    if (!holder || !HOLDERS.includes(holder.type)) return undefined;
    const name = holder.field('name') ?? holder.field('key') ?? holder.field('left');
    return (name?.field('property') ?? name)?.text;
  },

  isLeftAlone: (node) =>
    LEFT_ALONE.test(node.type) ||
    node.role === 'source' ||
    PLUMBING.test(node.text) ||
    (node.type === 'if_statement' && STARTS_PROGRAM.test(node.text)),

  dropped(node) {
    if (!STATEMENTS.test(node.type) || /^super\s*\(/.test(node.text)) return undefined;
    // A function that just ends gives the same to a case.
    const endsFunction = node.parent?.parent?.field('parameters') !== undefined;
    if (endsFunction && /^return\s*(null|undefined)?;?$/.test(node.text)) return undefined;
    return LISTS.includes(node.parent?.type ?? '') ? '' : '{}';
  },
};
