// Classroom 50's three comparisons, in terms of `compare`.

import { problemWithPattern } from '../../../compare/pattern';
import { containing, type ExpectedOutput } from '../classroom/comparison';
import type { Note } from '../differences';

/** An escape, a character class, the opening of a special group, or what else may be rewritten. */
const PIECE = /\\[^]|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\(\?P=\w+\)|\(\?P<|\{,\d+\}|\./g;
const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])', '\\z': '(?![^])' };

/** Undefined if its pattern cannot be translated. */
export function expectationOf(
  expected: string,
  comparison: 'included' | 'exact' | 'regex',
  note: Note,
): ExpectedOutput | undefined {
  if (comparison === 'included') return containing(expected, note);
  if (comparison === 'regex') return patternOf(expected, note);
  note(
    'Under "exact", Classroom 50 ignores blank space before the output, and minds it at the end of a line inside it. Here it is the other way round.',
  );
  return { stdout: expected.trim() };
}

/** From Python's syntax to JavaScript's. In both, `^` and `$` match at each line here. */
function patternOf(source: string, note: Note): ExpectedOutput | undefined {
  const [opening = '', flags = ''] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const pattern = source.slice(opening.length).replace(PIECE, (piece) => {
    if (piece === '.') return flags.includes('s') ? '[^]' : piece;
    if (piece.startsWith('[')) return piece.replace(/^(\[\^?)\]/, '$1\\]');
    if (piece.startsWith('{')) return piece.replace('{', '{0');
    if (piece.startsWith('(')) return piece.replace(/^\(\?P=(\w+)\)/, '\\k<$1>').replace('?P', '?');
    return ANCHORS[piece] ?? piece;
  });
  if (problemWithPattern(pattern)) return undefined;
  if (/\\[wdb]/i.test(pattern))
    note(
      "In Classroom 50's patterns, \\w, \\d and \\b know every alphabet. Here they know only ASCII.",
    );
  return {
    stdout: pattern,
    compare: {
      pattern: true,
      contains: true,
      whitespace: 'exact',
      ...(flags.includes('i') && { case: 'ignore' }),
    },
  };
}
