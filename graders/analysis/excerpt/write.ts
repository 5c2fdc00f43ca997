import type { SyntaxNode } from '../tree';
import type { ExcerptDialect, Piece } from './piece';

const LITERAL = /^(string|string_literal|character_literal|template_string|regex)$/;

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, '');

/** A file's text from its kept pieces alone, without comments. */
export function writeKept(
  file: Piece,
  kept: Set<Piece>,
  dialect: ExcerptDialect,
  keepsLines = false,
): string {
  const leftOut = new Set<SyntaxNode>();
  const listed = new Set<SyntaxNode>();
  const pieces = [file];
  for (const each of pieces) {
    if (!kept.has(each)) leftOut.add(each.node);
    else pieces.push(...each.inner);
    if (each.isList) for (const item of each.inner) listed.add(item.node);
  }

  // Between two nodes there are only keywords, signs and comments, so a pattern can find the comments.
  const tidy = (gap: string): string =>
    keepsLines
      ? gap.replace(dialect.comments, (comment) => lineBreaksOf(comment) || ' ')
      : gap
          .replace(dialect.comments, ' ')
          .replace(/[ \t]+$(?=\n)/gm, '')
          .replace(/\n{3,}/g, '\n\n');

  const write = (node: SyntaxNode): string => {
    const { text, children, span } = node;
    if (LITERAL.test(node.type)) return text;
    const items = children.filter((child) => listed.has(child));
    let [written, gap, at] = ['', '', 0];
    for (const child of children) {
      const isLaterItem = items.indexOf(child) > 0;
      if (!isLaterItem) gap += text.slice(at, child.span.start - span.start);
      at = child.span.end - span.start;
      if (isLaterItem) continue;
      if (leftOut.has(child) && child !== items[0]) {
        if (keepsLines) gap += lineBreaksOf(child.text);
        continue;
      }
      const group = child === items[0] ? items.filter((item) => !leftOut.has(item)) : [child];
      written += tidy(gap) + group.map(write).join(', ');
      gap = '';
    }
    written += tidy(gap + text.slice(at));
    if (node.type === 'block' && written.trim() === '') written = dialect.emptyBlock ?? '';
    return keepsLines ? written + lineBreaksOf(text).slice(lineBreaksOf(written).length) : written;
  };
  if (keepsLines) return `${'\n'.repeat(file.node.span.line - 1)}${write(file.node)}\n`;
  return `${write(file.node).trim()}\n`;
}
