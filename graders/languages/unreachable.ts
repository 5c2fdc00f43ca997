// Code that does not compile has no syntax tree, yet leaving it out would flatter the coverage.
// So each of its lines that seems to hold code counts as a statement that nothing reaches.

import type { CoverageMap, Span } from '../model/coverage';

export interface Lexicon {
  lineBreak: RegExp;
  /** With the `g` flag. It must match strings too, so that nothing in one passes for a comment. */
  commentsAndStrings: RegExp;
  /** The start of a match that is a remark, rather than a value. */
  remark: RegExp;
  /** A trimmed line on which no statement starts, such as `} else {`. */
  filler: RegExp;
}

/** The lines of code in `text` that `compiled`, which has the same lines, replaced or lacks. */
export function unreachableLines(text: string, compiled: string, lexicon: Lexicon): Span[] {
  const { lineBreak, commentsAndStrings, remark, filler } = lexicon;
  const kept = compiled.split(lineBreak);
  const written = text.split(lineBreak);
  return text
    .replace(commentsAndStrings, (found) => (remark.test(found) ? found.replace(/./g, ' ') : found))
    .split(lineBreak)
    .flatMap((code, index) => {
      if (written[index] === kept[index] || filler.test(code.trim())) return [];
      const line = index + 1;
      const [start, end] = [code.search(/\S/), code.trimEnd().length];
      return [{ start: { line, column: start }, end: { line, column: end } }];
    });
}

/** The map with these statements after its own. */
export function withStatements(map: CoverageMap, spans: Span[]): CoverageMap {
  const statements = [...Object.values(map.statementMap), ...spans];
  return {
    ...map,
    statementMap: Object.fromEntries(statements.entries()),
    s: Object.fromEntries(statements.map((_, index) => [index, 0])),
  };
}

export function emptyMap(path: string): CoverageMap {
  return { path, statementMap: {}, fnMap: {}, branchMap: {}, s: {}, f: {}, b: {} };
}

export function countersIn({ s, f, b }: CoverageMap): number {
  return Object.keys(s).length + Object.keys(f).length + Object.values(b).flat().length;
}
