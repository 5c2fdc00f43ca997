import type { Field } from '../../system/yaml';
import { asTuple } from '../../model/tuple';
import { as } from '../../runtime/worker/values';

/** A value in a row, as plain data. */
export type Literal =
  | null
  | boolean
  | string
  /** A safe integer. */
  | number
  | { int: string }
  /** Written with a fraction or an exponent, so it is passed as floating point even when whole. */
  | { float: string }
  | Literal[]
  | { tuple: Literal[] }
  | { map: [Literal, Literal][] }
  | { expr: string };

const INTEGER = /^[-+]?\d+$|^0x[\da-f]+$|^0o[0-7]+$/i;

export function readLiteral(field: Field): Literal {
  if (field.isList) return field.items().map(readLiteral);
  if (field.isMap) {
    const pairs = field.pairs();
    if (pairs.length === 1 && field.get('expr').present)
      return { expr: field.get('expr').source() };
    if (pairs.length === 1 && field.get('tuple').isList)
      return { tuple: field.get('tuple').items().map(readLiteral) };
    return { map: pairs.map(([key, value]) => [readLiteral(key), readLiteral(value)]) };
  }
  const { data } = field;
  if (typeof data !== 'number')
    return typeof data === 'string' || typeof data === 'boolean' ? data : null;
  if (!INTEGER.test(field.source())) return { float: Object.is(data, -0) ? '-0' : String(data) };
  return Number.isSafeInteger(data) ? data + 0 : { int: String(BigInt(field.source())) };
}

export function expressionsIn(literal: Literal | undefined): string[] {
  if (typeof literal !== 'object' || literal === null) return [];
  if (Array.isArray(literal)) return literal.flatMap(expressionsIn);
  if ('tuple' in literal) return expressionsIn(literal.tuple);
  if ('map' in literal) return expressionsIn(literal.map);
  return 'expr' in literal ? [literal.expr] : [];
}

/** An expected integer is a bigint, to which no tolerance lets another whole number be near. */
export function toValue(
  literal: Literal,
  use: 'argument' | 'expected',
  evaluate: (expression: string) => unknown,
): unknown {
  if (typeof literal === 'number' && use === 'expected') return BigInt(literal);
  if (typeof literal !== 'object' || literal === null) return literal;
  const item = (inner: Literal): unknown => toValue(inner, use, evaluate);
  if (Array.isArray(literal)) return literal.map(item);
  if ('tuple' in literal) return asTuple(literal.tuple.map(item));
  if ('map' in literal) return new Map(literal.map.map(([key, value]) => [item(key), item(value)]));
  if ('expr' in literal)
    return use === 'argument' ? evaluate(literal.expr) : (evaluate(literal.expr) ?? null);
  if ('int' in literal) return BigInt(literal.int);
  const number = Number(literal.float);
  return use === 'argument' && Number.isSafeInteger(number) ? as.double(number) : number;
}

/** For a part's name, which is the same in every language. */
export function showLiteral(
  literal: Literal,
  words?: Record<'true' | 'false' | 'null', string>,
): string {
  const show = (inner: Literal): string => showLiteral(inner, words);
  if (words && (typeof literal === 'boolean' || literal === null)) return words[`${literal}`];
  if (typeof literal !== 'object' || literal === null) return JSON.stringify(literal);
  if (Array.isArray(literal)) return `[${literal.map(show).join(', ')}]`;
  if ('tuple' in literal)
    return `(${literal.tuple.map(show).join(', ')}${literal.tuple.length === 1 ? ',' : ''})`;
  if ('map' in literal)
    return `{${literal.map.map((pair) => pair.map(show).join(': ')).join(', ')}}`;
  if ('expr' in literal) return literal.expr;
  if ('int' in literal) return literal.int;
  return /^-?\d+$/.test(literal.float) ? `${literal.float}.0` : literal.float;
}
