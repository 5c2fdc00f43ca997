import type { SyntaxNode } from '../tree';
import { type MutationEdit, type MutationDialect, replace } from './dialect';

const swaps = (...pairs: [string, string][]): Map<string, string> =>
  new Map(pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));

const OPPOSITES = new Map([
  ...swaps(['+', '-'], ['*', '/'], ['+=', '-='], ['*=', '/='], ['++', '--']),
  ...swaps(['&', '|'], ['<<', '>>'], ['&=', '|='], ['<<=', '>>=']),
  ...swaps(['&&', '||'], ['and', 'or'], ['is', 'is not'], ['in', 'not in']),
  ...swaps(['==', '!='], ['===', '!=='], ['<', '>='], ['>', '<=']),
  ...Object.entries({ '%': '*', '**': '*', '//': '/', '^': '&', '>>>': '>>' }),
  ...Object.entries({ '%=': '*=', '**=': '*=', '//=': '/=', '^=': '&=', '>>>=': '>>=' }),
]);
const OFF_BY_ONE = swaps(['<', '<='], ['>', '>=']);
/** The mutants of `==` and `!=` on numbers: each tests one side only. */
const ONE_SIDED = new Map([
  ['==', ['<=', '>=']],
  ['===', ['<=', '>=']],
  ['!=', ['<', '>']],
  ['!==', ['<', '>']],
]);
const OPPOSITE_CALLS = swaps(['min', 'max'], ['floor', 'ceil'], ['all', 'any'], ['every', 'some']);

const INFIX = [
  ...['binary_expression', 'assignment_expression', 'augmented_assignment_expression'],
  ...['binary_operator', 'boolean_operator', 'comparison_operator', 'augmented_assignment'],
];
const PREFIX = ['unary_expression', 'unary_operator', 'not_operator'];
const CALLS = ['method_invocation', 'call_expression', 'call'];
const CONNECTIVES = ['&&', '||', 'and', 'or'];
const A_LENGTH = /^len\(|\.(length|size)(\(\))?$/;

/** Wrong operators and bounds, half a condition, and a branch that is always or never taken. */
export function operatorEdits(node: SyntaxNode, dialect: MutationDialect): MutationEdit[] {
  if (INFIX.includes(node.type)) return infixEdits(node, dialect);
  if (CALLS.includes(node.type)) return callEdits(node);
  if (dialect.branches.includes(node.type)) return conditionEdits(node, dialect);

  const [operand] = node.children;
  const [operator = ''] = node.tokens;
  if (operand && PREFIX.includes(node.type) && ['!', 'not', '-', '~'].includes(operator))
    return [replace('operator', node, operand.text)];
  if (operand && node.type === 'update_expression') {
    const opposite = OPPOSITES.get(operator) ?? operator;
    const isPrefix = operand.span.start > node.span.start;
    return [
      replace('operator', node, isPrefix ? opposite + operand.text : operand.text + opposite),
    ];
  }
  return [];
}

/** Python chains comparisons, so there may be more than two operands. */
function infixEdits(node: SyntaxNode, dialect: MutationDialect): MutationEdit[] {
  const operands = node.children.filter(({ type }) => type !== 'line_continuation');
  return operands.slice(1).flatMap((right, index) => {
    const left = operands[index] as SyntaxNode;
    const sign = node.parts.find(({ isNamed, span }) => !isNamed && span.start >= left.span.end);
    if (!sign) return [];
    const operator = sign.type;
    const become = (
      kind: MutationEdit['kind'],
      texts: (string | undefined)[] = [],
    ): MutationEdit[] => texts.flatMap((text) => (text ? replace(kind, sign, text) : []));

    const isNumber = ({ type, text }: SyntaxNode): boolean =>
      dialect.numbers.includes(type) || A_LENGTH.test(text);
    const joinsOrFormats =
      ['+', '+=', '%'].includes(operator) && (isText(left, dialect) || isText(right, dialect));
    if (joinsOrFormats) return [];
    return [
      ...become('operator', [OPPOSITES.get(operator)]),
      ...become('bound', [OFF_BY_ONE.get(operator)]),
      ...become('bound', isNumber(left) || isNumber(right) ? ONE_SIDED.get(operator) : []),
      ...(CONNECTIVES.includes(operator)
        ? [replace('condition', node, left.text), replace('condition', node, right.text)]
        : []),
    ];
  });
}

function isText(node: SyntaxNode, dialect: MutationDialect): boolean {
  let operand: SyntaxNode | undefined = node;
  for (; operand?.tokens.includes('+'); operand = operand.field('left')) {
    if (dialect.strings.includes(operand.field('right')?.type ?? '')) return true;
  }
  return dialect.strings.includes(operand?.type ?? '');
}

function callEdits(node: SyntaxNode): MutationEdit[] {
  const callee = node.field('name') ?? node.field('function');
  const name = callee?.field('property') ?? callee?.field('attribute') ?? callee;
  const opposite = OPPOSITE_CALLS.get(name?.text ?? '');
  if (name && opposite) return [replace('operator', name, opposite)];
  const args = node.field('arguments');
  return name?.text === 'abs' && args?.children.length === 1
    ? [replace('operator', node, args.text)]
    : [];
}

function conditionEdits(node: SyntaxNode, dialect: MutationDialect): MutationEdit[] {
  // Python's `a if condition else b` names none of its three parts.
  const written = node.field('condition') ?? node.children[1];
  const condition = written?.type === 'parenthesized_expression' ? written.children[0] : written;
  if (!condition || dialect.isLeftAlone(condition)) return [];
  return [dialect.true, dialect.false].map((text) => replace('condition', condition, text));
}
