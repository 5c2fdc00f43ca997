export interface Token {
  text: string;
  /** `unclosed` is a comment or a text block that is never closed, and so takes the rest of the file. */
  kind: 'word' | 'literal' | 'symbol' | 'unclosed';
  start: number;
  end: number;
  line: number;
  /** The indentation of its line. */
  indent: number;
  startsLine: boolean;
}

export const LINE_BREAK = /\r\n|\r|\n/g;

const TAB_WIDTH = 4;
const LEXEME = new RegExp(
  [
    String.raw`(?<blank>[ \t\f\r\n]+|//[^\r\n]*|/\*[^]*?\*/)`,
    String.raw`(?<block>"""[^"\\]*(?:(?:\\[^]|"(?!""))[^"\\]*)*""")`,
    String.raw`(?<unclosed>(?:/\*|"""(?=[ \t]*[\r\n]))[^]*)`,
    // A quote that is not closed is a symbol, so that the names and braces after it are still seen.
    String.raw`(?<quoted>"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'|\d[\w.]*)`,
    String.raw`(?<word>[\p{L}\p{Sc}_][\p{L}\p{N}\p{M}\p{Sc}_]*)`,
    '[^]',
  ].join('|'),
  'gu',
);

/** Takes any text. Every symbol is one character, and comments are left out. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let indent = indentAt(text, 0);
  let startsLine = true;
  for (const match of text.matchAll(LEXEME)) {
    const { blank, block, unclosed, quoted, word } = match.groups!;
    const [lexeme] = match;
    const start = match.index;
    if (!blank) {
      const kind = word ? 'word' : unclosed ? 'unclosed' : block || quoted ? 'literal' : 'symbol';
      const end = start + lexeme.length;
      tokens.push({ text: lexeme, kind, start, end, line, indent, startsLine });
      startsLine = false;
    }
    if (!blank && !block) continue;
    for (const lineBreak of lexeme.matchAll(LINE_BREAK)) {
      line++;
      if (!blank) continue;
      indent = indentAt(text, start + lineBreak.index + lineBreak[0].length);
      startsLine = true;
    }
  }
  return tokens;
}

function indentAt(text: string, lineStart: number): number {
  let width = 0;
  for (let at = lineStart; text[at] === ' ' || text[at] === '\t'; at++) {
    width += text[at] === ' ' ? 1 : TAB_WIDTH - (width % TAB_WIDTH);
  }
  return width;
}

/** The tokens as source on one line, touching where they touched before. */
export function spell(tokens: Token[]): string {
  const gapBefore = (token: Token, index: number): string =>
    index > 0 && tokens[index - 1]!.end < token.start ? ' ' : '';
  return tokens.map((token, index) => gapBefore(token, index) + token.text).join('');
}

export function wordsOf(tokens: Token[]): string[] {
  return tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
}

export function covers(tokens: Token[], offset: number): boolean {
  return tokens.length > 0 && tokens[0]!.start <= offset && offset < tokens.at(-1)!.end;
}
