import type { SyntaxNode } from '../tree';
import { SELF } from './effects';
import type { ExcerptDialect, Piece } from './piece';

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
}

/** The names that a piece uses outside its inner pieces, spelled as in `Piece.names`. */
export function mentionsOf({ node, inner }: Piece, dialect: ExcerptDialect): string[] {
  const apart = new Set(inner.map((each) => each.node));
  const found: string[] = [];

  const visit = (each: SyntaxNode, locals: string[], isDirective: boolean): void => {
    if (apart.has(each)) return;
    const { type, text } = each;
    if (/^string_(fragment|content)$/.test(type)) {
      // Annotations and imports name things in strings, and any code may look a member up by one.
      found.push(...(isDirective ? wordsIn(text) : [`.${text}`]));
    } else if (type.includes('identifier') && each.children.length === 0) {
      const receiver = dialect.receiverOf(each)?.text;
      const isKey = type.endsWith('property_identifier') && !type.startsWith('shorthand');
      if (receiver === undefined) {
        if (each.role === 'name' && each.parent?.type === 'keyword_argument') return;
        if (!isKey && (!locals.includes(text) || each.parent?.type === 'method_invocation'))
          found.push(text);
        if (
          type.endsWith('pattern') ||
          each.parent?.type.match(/^(pair_pattern|method_reference)$/)
        )
          found.push(`.${text}`);
      } else {
        found.push(`.${text}`);
        if (SELF.test(receiver) || /^\p{Lu}\w*$/u.test(receiver)) found.push(text);
      }
    }
    const inScope = [...locals, ...dialect.localsOf(each)];
    const directs =
      (/annotation$|decorator|^(import|export)_statement$/.test(type) &&
        !each.field('declaration')) ||
      /^(require|import|[\w.]*getfixturevalue|[\w.]*usefixtures)$/.test(
        each.field('function')?.text ?? '',
      );
    for (const child of each.children) visit(child, inScope, isDirective || directs);
  };
  visit(node, [], false);
  return found;
}
