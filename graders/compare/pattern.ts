import type { CompareOptions } from '../model/comparison';
import { messageOf } from '../model/errors';
import { normalize, type Mismatch } from './normal-form';
import { unchanged } from './rewriting';

/** An escape, a character class, or a run of whitespace with the quantifier that follows it. */
const PATTERN_PIECE = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|([ \t-\f]+)((?:[*+?]|\{\d+,?\d*\})\??)?/g;

export function problemWithPattern(source: string): string | undefined {
  try {
    compile(source, '');
    return undefined;
  } catch (error) {
    const reason = messageOf(error).split(': ').at(-1)!.toLowerCase();
    return `The pattern is not a valid regular expression (${reason}). To match a sign such as ( or * itself, put a backslash before it.`;
  }
}

export function comparePattern(
  source: string,
  plain: string,
  options: CompareOptions,
): Mismatch | undefined {
  if (matchPattern(source, plain, options) !== undefined) return undefined;
  const subject = options.contains ? 'No part of the output matches' : 'The output does not match';
  const message = `${subject} the expected pattern, which is a regular expression.`;
  return { expected: 0, actual: 0, message, unmarked: true };
}

/**
 * Where the first match ends in the plain output. A pattern cannot be put in a normal form as a
 * text can, so it is tried on the output both as printed and as the whitespace option leaves it.
 */
export function matchPattern(
  source: string,
  plain: string,
  options: CompareOptions,
): number | undefined {
  const { whitespace = 'trailing' } = options;
  const flags = options.case === 'ignore' ? 'mi' : 'm';
  const expressions = [...new Set([source, loosen(source, whitespace)])].map((each) => {
    const expression = compile(each, flags);
    return options.contains ? expression : new RegExp(`(?:${each})(?![^])`, `${expression.flags}y`);
  });
  const normal = normalize(plain, { whitespace });
  const texts = new Set([normal.text, plain]);
  if (whitespace !== 'exact' && normal.text !== '') texts.add(`${normal.text}\n`);

  for (const text of texts) {
    for (const expression of expressions) {
      const match = expression.exec(text);
      if (!match) continue;
      const form = text === plain ? unchanged(plain) : normal;
      return form.endOf(Math.min(match.index + match[0].length, form.text.length));
    }
  }
  return undefined;
}

/** Treats the whitespace that is written out in a pattern as the option treats the output's. */
function loosen(source: string, whitespace: CompareOptions['whitespace']): string {
  return source.replace(
    PATTERN_PIECE,
    (piece, blanks: string | undefined, quantifier: string | undefined, offset: number) => {
      if (blanks === undefined || whitespace === 'exact') return piece;
      if (whitespace === 'ignore' || offset + blanks.length === source.length) return '';
      if (whitespace === 'trailing') return piece.replace(/[ \t]+\n/g, '\n');
      return offset === 0 && !quantifier ? '' : ` ${quantifier ?? ''}`;
    },
  );
}

/** Prefers Unicode mode, where `.` is a whole character. That mode rejects escapes such as `\:`. */
function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags);
  }
}
