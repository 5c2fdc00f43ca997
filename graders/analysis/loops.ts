// The loops of a language with braces, and what the probe `loops` puts into them.

import type { SyntaxNode } from './tree';

const LOOP = /^(while|do|for|for_in|enhanced_for)_statement$/;

/** Text to put in at an offset. Those at one offset go in the order given. */
export type Insertion = [offset: number, text: string];

/**
 * Before each loop goes the statement that `start` gives, which declares `variable`, and each turn
 * begins with `variable.turn()`. No line moves.
 */
export function withLoopProbes(
  text: string,
  root: SyntaxNode,
  start: (variable: string, line: number) => string,
): string {
  const opening: Insertion[] = [];
  const closing: Insertion[] = [];
  for (const loop of root.descendants.filter(({ type }) => LOOP.test(type))) {
    // In Java's grammar, an empty statement is mere punctuation, which has no role.
    const body = loop.field('body') ?? loop.parts.at(loop.type === 'do_statement' ? 1 : -1);
    if (!body) continue;
    let whole = loop;
    while (whole.parent?.type === 'labeled_statement') whole = whole.parent;
    const variable = `__loop${loop.span.start}`;
    opening.push(
      [whole.span.start, `{ ${start(variable, loop.span.line)} `],
      [body.span.start, `{ ${variable}.turn(); `],
    );
    closing.push([whole.span.end, ' }'], [body.span.end, ' }']);
  }
  return withInsertions(text, [...closing, ...opening]);
}

export function withInsertions(text: string, insertions: Insertion[]): string {
  let [result, done] = ['', 0];
  for (const [offset, inserted] of insertions.toSorted(([a], [b]) => a - b)) {
    result += text.slice(done, offset) + inserted;
    done = offset;
  }
  return result + text.slice(done);
}
