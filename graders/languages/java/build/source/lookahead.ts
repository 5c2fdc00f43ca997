import type { Token } from './tokens';

const words = (list: string): Set<string> => new Set(list.split(' '));

const MEMBER_ONLY = words('public protected private static');
const MODIFIERS = words(
  'public protected private static abstract final native synchronized transient volatile strictfp default',
);
const STATEMENT_WORDS = words(
  'if else for while do switch case try catch finally return throw throws new break continue ' +
    'assert yield synchronized this super instanceof extends implements',
);
/** Bounds each look ahead, so that no file takes quadratic time. */
const REACH = 400;

/** Questions about what starts at a token. A `skip` gives the index after it, or the same index. */
export class Lookahead {
  constructor(readonly tokens: Token[]) {}

  text(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  isName(at: number): boolean {
    return this.tokens[at]?.kind === 'word' && !STATEMENT_WORDS.has(this.text(at));
  }

  skipName(from: number): number {
    if (!this.isName(from)) return from;
    let at = from + 1;
    while (this.text(at) === '.' && this.isName(at + 1)) at += 2;
    return at;
  }

  /** A token, or a bracket with all that it holds. */
  skipOne(from: number): number {
    let at = from;
    for (let depth = 0; at < this.tokens.length;) {
      const text = this.text(at++);
      if (/^[([{]$/.test(text)) depth++;
      else if (/^[)\]}]$/.test(text)) depth--;
      if (depth <= 0) break;
    }
    return at;
  }

  skipParentheses(from: number): number {
    if (this.text(from) !== '(') return from;
    for (let at = from, depth = 0; at < from + REACH * 10 && this.text(at) !== ';'; at++) {
      if (this.text(at) === '(') depth++;
      if (this.text(at) === ')' && --depth === 0) return at + 1;
    }
    return from;
  }

  skipAngles(from: number): number {
    if (this.text(from) !== '<') return from;
    for (let at = from, depth = 0; at < from + REACH; at++) {
      const text = this.text(at);
      if (text === '<') depth++;
      else if (text === '>' && --depth === 0) return at + 1;
      else if (this.tokens[at]?.kind !== 'word' && !/^[>.,?&@[\]]$/.test(text)) break;
    }
    return from;
  }

  skipType(from: number): number {
    let at = this.skipName(from);
    if (at === from) return from;
    at = this.skipAngles(at);
    while (this.text(at) === '[' && this.text(at + 1) === ']') at += 2;
    return at;
  }

  /** From `import` or `package`, through its semicolon or else to the end of its line. */
  skipDirective(from: number): number {
    const goesOn = (at: number): boolean =>
      !this.tokens[at]!.startsLine ||
      at === from + 1 ||
      [this.text(at), this.text(at - 1)].includes('.');
    let at = from + 1;
    while (this.tokens[at] && this.text(at) !== ';' && goesOn(at)) at++;
    return this.text(at) === ';' ? at + 1 : at;
  }

  modifiers(from: number): { modifiers: string[]; next: number } {
    const modifiers: string[] = [];
    let at = from;
    while (modifiers.length < REACH) {
      if (this.text(at) === '@' && this.isName(at + 1) && this.text(at + 1) !== 'interface') {
        const end = this.skipName(at + 1);
        modifiers.push(`@${this.text(end - 1)}`);
        at = this.skipParentheses(end);
      } else if (this.text(at) === 'non' && this.text(at + 2) === 'sealed') {
        at += 3;
      } else if (
        MODIFIERS.has(this.text(at)) ||
        (this.text(at) === 'sealed' && this.isName(at + 1))
      ) {
        modifiers.push(this.text(at++));
      } else break;
    }
    return { modifiers, next: at };
  }

  /** The index of the name, when a class or the like is declared here. */
  typeNameAt(from: number): number | undefined {
    let at = this.modifiers(from).next;
    if (this.text(at) === '@') at++;
    const keyword = this.text(at);
    const declares =
      ['class', 'interface', 'enum'].includes(keyword) ||
      (keyword === 'record' && ['(', '<'].includes(this.text(at + 2)));
    return declares && this.text(from - 1) !== '.' && this.isName(at + 1) ? at + 1 : undefined;
  }

  /** The header of a method or a constructor, which no statement looks like. */
  startsMethod(from: number): boolean {
    if (this.typeNameAt(from) !== undefined) return false;
    const { modifiers, next } = this.modifiers(from);
    const marked = modifiers.some((modifier) => MEMBER_ONLY.has(modifier));
    const start = this.skipAngles(next);
    const afterType = this.skipType(start);
    if (afterType === start) return false;
    const typed = this.isName(afterType);
    const open = typed ? afterType + 1 : afterType;
    if (this.text(open) !== '(') return false;
    if (marked) return true;
    const isNamedLikeClass = afterType === start + 1 && /^\p{Lu}/u.test(this.text(start));
    const follows = this.text(this.skipParentheses(open));
    return (typed || isNamedLikeClass) && (follows === '{' || follows === 'throws');
  }

  startsField(from: number): boolean {
    const { next } = this.modifiers(from);
    const name = this.skipType(next);
    return name > next && this.isName(name) && /^[=;,]$/.test(this.text(name + 1));
  }

  /** Whether a line starts here with something that can only be a member. */
  startsMemberLine(at: number): boolean {
    if (!this.tokens[at]?.startsLine) return false;
    const isMarked = this.modifiers(at).modifiers.some((modifier) => MEMBER_ONLY.has(modifier));
    return isMarked || this.startsMethod(at) || this.typeNameAt(at) !== undefined;
  }

  /** Whether the brace at `open` starts the body of an anonymous or a local class. */
  opensClassBody(open: number): boolean {
    let depth = 0;
    for (let at = open - 1; at >= 0 && at > open - REACH; at--) {
      const text = this.text(at);
      if (text === ')') depth++;
      else if (text === '(' && --depth < 0) return false;
      else if (depth > 0) continue;
      else if (text === 'new') return this.text(open - 1) === ')';
      else if (this.typeNameAt(at) === at + 1) return true;
      else if (/^[;{}=]$/.test(text) || text === 'switch') return false;
    }
    return false;
  }
}
