import type { SyntaxNode } from '../tree';
import { type MutationEdit, type MutationDialect, replace } from './dialect';

const WHOLE = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|0|[1-9]\d*)([ln]?)$/i;
const FRACTION = /^((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([fd]?)$/i;
/** The parts of a template or an f-string that are code. */
const SUBSTITUTIONS = ['template_substitution', 'interpolation'];
const FRAGMENTS = ['string_fragment', 'string_content'];
const THROWS = ['throw_statement', 'raise_statement'];

/** Changes a number by one, flips a boolean, or empties a string. */
export function constantEdits(node: SyntaxNode, dialect: MutationDialect): MutationEdit[] {
  const become = (texts: string[]): MutationEdit[] =>
    texts.map((text) => replace('constant', node, text));
  if (node.type === 'true') return become([dialect.false]);
  if (node.type === 'false') return become([dialect.true]);
  if (dialect.numbers.includes(node.type)) return become(neighboursOf(node));
  if (!dialect.strings.includes(node.type)) return [];
  // The wording of an exception is seldom part of an exercise.
  if (node.ancestors.some(({ type }) => THROWS.includes(type))) return [];

  if (node.ofType(...SUBSTITUTIONS).length > 0)
    return node.ofType(...FRAGMENTS).map((fragment) => replace('constant', fragment, ''));
  const [, opening = '', quote = ''] = /^([a-z]*("""|'''|["'`]))/i.exec(node.text) ?? [];
  const isEmpty = node.text.length === opening.length + quote.length;
  const oneLine = opening.slice(0, opening.length - quote.length + 1);
  return become([`${oneLine}${isEmpty ? 'x' : ''}${quote[0]}`]);
}

function neighboursOf(node: SyntaxNode): string[] {
  const written = node.text.replaceAll('_', '');
  const [, digits, suffix] = WHOLE.exec(written) ?? [];
  if (digits === undefined) {
    // A leading zero makes it octal in Java, which is too rare to read.
    const [, fraction, type] = (/^0\d+$/.test(written) ? null : FRACTION.exec(written)) ?? [];
    if (fraction === undefined) return [];
    const other = String(Number(fraction) === 0 ? 1 : Number(fraction) * 2);
    return [`${/^\d+$/.test(other) ? `${other}.0` : other}${type}`];
  }
  // Without brackets, `x-0` would become `x--1`.
  const followsMinus = node.parent?.tokens.includes('-') ?? false;
  return [BigInt(digits) + 1n, BigInt(digits) - 1n].map((value) =>
    value < 0n && followsMinus ? `(${value}${suffix})` : `${value}${suffix}`,
  );
}
