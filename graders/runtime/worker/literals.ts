// Values as the student's language writes them: to be read in a failure, or to be run as an argument.

import type { Notation } from '../../languages/language';
import type { CodeNotation } from '../../model/code-notation';
import { shorten } from '../protocol/faults';
import type { Shape, Wire } from '../protocol/messages';

/** An arrow function of arithmetic that means the same in every language. */
const PLAIN_FUNCTION = /^\(?([\w, ]*)\)? => ([\w +*<>=()-]+)$/;

export interface Vocabulary {
  notation: Notation;
  /** The check's functions, by their numbers on the wire. */
  functions: readonly unknown[];
  nameOf(handle: number): string;
}

/** Collections look alike in every language, and are sorted where hash order could differ between runs. */
export function writeValue(wire: Wire, length: number, words: Vocabulary): string {
  return shorten(valueText(wire, length, words), length);
}

function valueText(wire: Wire, length: number, words: Vocabulary): string {
  const { notation } = words;
  if (wire === null) return notation.null;
  if (typeof wire === 'boolean') return wire ? notation.true : notation.false;
  if (typeof wire === 'string') return JSON.stringify(shorten(wire, length));
  if (typeof wire === 'number') return String(wire);

  const item = (inner: Wire): string => writeValue(inner, length, words);
  const entry = ([key, value]: [Wire, Wire]): string => `${item(key)}: ${item(value)}`;
  if (Array.isArray(wire)) return `[${wire.slice(0, length).map(item).join(', ')}]`;
  if ('tuple' in wire) {
    const items = wire.tuple.slice(0, length).map(item);
    return notation.tuple?.(items) ?? `[${items.join(', ')}]`;
  }
  if ('undefined' in wire) return 'undefined';
  if ('function' in wire) return String(words.functions[wire.function]).replace(/\s+/g, ' ');
  if ('set' in wire) return `{${wire.set.map(item).sort().join(', ')}}`;
  if ('map' in wire) return `{${wire.map.map(entry).sort().join(', ')}}`;
  if ('object' in wire) return `{${wire.object.map(entry).join(', ')}}`;
  if ('int' in wire) return wire.int;
  if ('float' in wire) return wire.float;
  if ('class' in wire) return wire.class;
  if ('handle' in wire) return words.nameOf(wire.handle);
  const maker = notation.makers?.[wire.as as Shape];
  if (maker) return `${maker}(${item(wire.value)})`;
  const isFloating = wire.as === 'double' || wire.as === 'float';
  return isFloating && typeof wire.value === 'number' ? `${wire.value}.0` : item(wire.value);
}

/** An expression for an argument. `type` is the parameter's, where the student's source declares one. */
export function writeArgument(
  wire: Wire,
  type: string | undefined,
  code: CodeNotation,
  words: Vocabulary,
): string {
  const { notation } = words;
  if (typeof wire === 'string') return code.scalar(JSON.stringify(wire), 'string', type);
  if (typeof wire === 'number') return code.scalar(String(wire), 'integer', type);
  if (wire === null || typeof wire === 'boolean') return valueText(wire, Infinity, words);

  const [first, second] = (type && code.itemTypes?.(type)) || [];
  const item = (inner: Wire): string => writeArgument(inner, first, code, words);
  const entry = ([key, value]: [Wire, Wire]): [string, string] => [
    item(key),
    writeArgument(value, second, code, words),
  ];
  if (Array.isArray(wire)) return code.list(wire.map(item), type);
  if ('tuple' in wire)
    return notation.tuple?.(wire.tuple.map(item)) ?? code.list(wire.tuple.map(item), type);
  if ('set' in wire) return code.set(wire.set.map(item), type);
  if ('map' in wire) return code.map(wire.map.map(entry), false, type);
  if ('object' in wire) return code.map(wire.object.map(entry), true, type);
  if ('int' in wire) return code.scalar(wire.int, 'integer', type);
  if ('float' in wire) return code.scalar(wire.float, 'decimal', type);
  if ('as' in wire) {
    const maker = notation.makers?.[wire.as as Shape];
    if (maker) return `${maker}(${item(wire.value)})`;
    if (wire.as === 'copy') return writeArgument(wire.value, type, code, words);
    const isFloating = wire.as === 'double' || wire.as === 'float';
    const value =
      isFloating && typeof wire.value === 'number' ? { float: `${wire.value}.0` } : wire.value;
    return writeArgument(value, type?.toLowerCase() === 'float' ? type : wire.as, code, words);
  }
  const text = valueText(wire, Infinity, words);
  const [, parameters, body] = ('function' in wire && PLAIN_FUNCTION.exec(text)) || [];
  return body && !/===|=>/.test(body) ? code.lambda(parameters?.match(/\w+/g) ?? [], body) : text;
}
