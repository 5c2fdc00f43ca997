// A source file as the words that bear on what it does, for comparing one student's with another's.

import type { TreeCursor } from 'web-tree-sitter';
import { lineFinder, walk } from './parser';

export interface Token {
  text: string;
  /** A name that the author could change without changing the program. */
  isName: boolean;
  line: number;
}

/** Node types that a copier can change without changing the program. They yield no tokens. */
const OPTIONAL = new Set([
  ...['{', '}', '(', ')', ';', 'const', 'let', 'var', 'export', 'readonly', 'final'],
  ...['comment', 'line_comment', 'block_comment', 'line_continuation'],
  ...['modifiers', 'accessibility_modifier', 'override_modifier'],
  ...['type_annotation', 'type', '->', ':'],
  ...['import_declaration', 'import_statement', 'import_from_statement', 'package_declaration'],
]);
const STRINGS = new Set(['string', 'string_literal', 'character_literal', 'template_string']);

/** A language with no grammar is read by what most languages agree on. */
const LEXEME =
  /(?<comment>\/\/.*|#.*|\/\*[^]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'|(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|\d[\w.]*|\S/gu;
const KEYWORD = /^(if|else|for|while|do|switch|case|break|continue|return|struct|class|new)$/;

export async function tokensOf(grammar: string | undefined, text: string): Promise<Token[]> {
  const parsed = grammar
    ? await walk(grammar, text, (cursor) => leavesOf(cursor, text))
    : undefined;
  return parsed ?? lexemesOf(text);
}

function leavesOf(cursor: TreeCursor, source: string): Token[] {
  const lineAt = lineFinder(source);
  const tokens: Token[] = [];
  const parents: string[] = [];
  for (;;) {
    const type = cursor.nodeType;
    const isString = STRINGS.has(type);
    const isDocstring = isString && parents.at(-1) === 'expression_statement';
    if (!OPTIONAL.has(type) && !isDocstring) {
      if (!isString && cursor.gotoFirstChild()) {
        parents.push(type);
        continue;
      }
      const start = cursor.startIndex;
      const text = source.slice(start, cursor.endIndex);
      const isName = type.includes('identifier');
      if (text)
        tokens.push({ text: isString ? unquoted(text) : text, isName, line: lineAt(start) });
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return tokens;
      parents.pop();
    }
  }
}

/** Without its kind of quotes, and without the names inside a template. */
function unquoted(literal: string): string {
  return `"${literal.replace(/["'`]|\{[^{}]*\}/g, '')}`;
}

function lexemesOf(source: string): Token[] {
  const lineAt = lineFinder(source);
  const tokens: Token[] = [];
  for (const { 0: text, index, groups } of source.matchAll(LEXEME)) {
    if (groups?.comment !== undefined || (groups?.word === undefined && OPTIONAL.has(text)))
      continue;
    const isName = groups?.word !== undefined && !KEYWORD.test(text);
    tokens.push({ text, isName, line: lineAt(index) });
  }
  return tokens;
}
