import { Verbatim } from '../../write-yaml';

// JSON's values, as a table's rows write them.

export type Json = null | boolean | string | Verbatim | Json[] | { [key: string]: Json };

const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const FEWEST_DECIMALS = 2;
const MOST_DECIMALS = 9;

/** Reads valid JSON, and keeps each number as it was written. */
export function parseExactly(json: string): Json {
  // Every text and number becomes a text whose first letter says which it was.
  const tagged = json.replace(TEXT_OR_NUMBER, (found, isKey) => {
    if (isKey) return found;
    return found.startsWith('"') ? `"t${found.slice(1)}` : `"n${found}"`;
  });
  return JSON.parse(tagged, (_, value) => {
    if (typeof value !== 'string') return value;
    return value.startsWith('t') ? value.slice(1) : new Verbatim(value.slice(1));
  });
}

export function isObject(value: Json | undefined): value is { [key: string]: Json } {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Verbatim)
  );
}

/** The value itself, and all that it holds. */
export function partsOf(value: Json): Json[] {
  const inner = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return [value, ...inner.flatMap(partsOf)];
}

/** Writes an object as an `expr`, since a YAML map would reach TypeScript as a `Map`. */
export function asArgument(value: Json): unknown {
  return partsOf(value).some(isObject) ? { expr: codeOf(value, false) } : value;
}

/** Writes a map whose only key is `expr` or `tuple` as code, since a row would misread it. */
export function asExpected(value: Json): unknown {
  const looksLikeCode = (part: Json): boolean =>
    isObject(part) && ['expr', 'tuple'].includes(Object.keys(part).join());
  return partsOf(value).some(looksLikeCode) ? { expr: codeOf(value, true) } : value;
}

/** A tolerance of half the last decimal place written. Undefined if all numbers are whole. */
export function toleranceFor(values: Json[]): { absolute: number; relative: number } | undefined {
  let decimals: number | undefined;
  for (const part of values.flatMap(partsOf)) {
    if (!(part instanceof Verbatim) || !/[.e]/i.test(part.source)) continue;
    const [, fraction = '', exponent = '0'] = /(?:\.(\d+))?(?:e(.+))?$/i.exec(part.source) ?? [];
    const own = Math.min(fraction.length, MOST_DECIMALS) - Number(exponent);
    decimals = Math.max(decimals ?? FEWEST_DECIMALS, own);
  }
  return decimals === undefined
    ? undefined
    : { absolute: Number(`5e-${decimals + 1}`), relative: 1e-12 };
}

function codeOf(value: Json, asMaps: boolean): string {
  if (value instanceof Verbatim)
    return /^-?\d+$/.test(value.source) && !Number.isSafeInteger(Number(value.source))
      ? `${value.source}n`
      : value.source;
  if (Array.isArray(value)) return `[${value.map((item) => codeOf(item, asMaps)).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => [
    JSON.stringify(key),
    codeOf(item, asMaps),
  ]);
  if (asMaps)
    return `new globalThis.Map([${entries.map((entry) => `[${entry.join(', ')}]`).join(', ')}])`;
  return `{ ${entries.map(([key, item]) => `${key === '"__proto__"' ? `[${key}]` : key}: ${item}`).join(', ')} }`;
}
