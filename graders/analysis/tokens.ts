// A source file as the words that bear on what it does, for comparing one student's with another's.

import { lineFinder, parse } from './parser';
import type { SyntaxNode } from './tree';

export interface Token {
  text: string;
  /** A name that the author could change without changing the program. */
  isName: boolean;
  line: number;
}

/** Node types that a copier can change without changing the program. They yield no tokens. */
const OPTIONAL = new Set([
  ...['{', '}', '(', ')', ';', 'const', 'let', 'var', 'export', 'readonly', 'final'],
  ...['modifiers', 'accessibility_modifier', 'override_modifier'],
  ...['type_annotation', 'type', '->', ':', 'line_continuation'],
  ...['import_declaration', 'import_statement', 'import_from_statement', 'package_declaration'],
]);
const STRINGS = new Set(['string', 'string_literal', 'character_literal', 'template_string']);

/** A language with no grammar is read by what most languages agree on. */
const LEXEME =
  /(?<comment>\/\/.*|#.*|\/\*[^]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'|(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|\d[\w.]*|\S/gu;
const KEYWORD = /^(if|else|for|while|do|switch|case|break|continue|return|struct|class|new)$/;

export async function tokensOf(grammar: string | undefined, text: string): Promise<Token[]> {
  const tree = grammar && (await parse(grammar, text));
  return tree ? leavesOf(tree.root) : lexemesOf(text);
}

function leavesOf(root: SyntaxNode): Token[] {
  const tokens: Token[] = [];
  for (const waiting = root.parts.toReversed(); waiting.length > 0;) {
    const { type, text, parts, parent, span } = waiting.pop()!;
    const isString = STRINGS.has(type);
    const isDocstring = isString && parent?.type === 'expression_statement';
    if (OPTIONAL.has(type) || isDocstring || text === '') continue;
    if (isString || parts.length === 0) {
      const isName = type.includes('identifier');
      tokens.push({ text: isString ? unquoted(text) : text, isName, line: span.line });
    } else {
      for (const part of parts.toReversed()) waiting.push(part);
    }
  }
  return tokens;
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
