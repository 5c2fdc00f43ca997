import { parse } from '../../../analysis/parser';
import type { SyntaxTree } from '../../../analysis/tree';

export async function parsePython(text: string): Promise<SyntaxTree | undefined> {
  // The grammar's lexer looks past a whole run of comment lines at each one of them, which is
  // quadratic where a student has commented out a long block.
  const tree = await parse('python', text, text.replace(TOKENS, blankComment));
  if (!tree || tree.errors.length === 0) return tree;
  // Nested quotes in an f-string can mislead both disguises, so the text as it is comes last.
  for (const other of [joinBracketedLines(text), text]) {
    const retried = await parse('python', text, other);
    if (retried?.errors.length === 0) return retried;
  }
  return tree;
}

const TOKENS =
  /#[^\r\n]*|("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\\r?[^]|[^\\\r\n])*?(?:\2|(?=[\r\n])|$)|\\?\r?\n|[()[\]{}]/g;

function blankComment(token: string): string {
  return token.startsWith('#') ? ' '.repeat(token.length) : token;
}

/** Inside brackets Python ignores indentation, but the grammar takes a dedent for a block's end. */
function joinBracketedLines(text: string): string {
  let depth = 0;
  return text.replace(TOKENS, (token) => {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth > 0 && !/^["']/.test(token)) return ' '.repeat(token.length);
    return blankComment(token);
  });
}
