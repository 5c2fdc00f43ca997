// Cuts a cell into its imports, declarations and statements. It only finds where each one ends:
// whatever is wrong inside one is left for the compiler to say.

import { Lookahead } from '../source/lookahead';
import { spell, type Token, tokenize } from '../source/tokens';

export interface Import {
  kind: 'import';
  tokens: Token[];
}

export interface Member {
  kind: 'class' | 'method';
  /** Without the modifiers that mean nothing at the top of a cell. */
  tokens: Token[];
  name: string;
  /** A method's parameter types as written, which tell an overload from a replacement. */
  detail: string;
}

/** One name of a declaration: `int a[] = {1}, b;` has two. */
export interface Variable {
  kind: 'variable';
  type: Token[];
  name: Token;
  dimensions: Token[];
  /** From the `=`. */
  initializer: Token[];
}

export interface Statement {
  /** Only a cell's last snippet is ever an expression, and it comes without its semicolon. */
  kind: 'statement' | 'expression';
  tokens: Token[];
}

export type Snippet = Import | Member | Variable | Statement;

type Reading = { found: Snippet[]; end: number };

const IMPLIED = new Set(['public', 'protected', 'private', 'static']);
const NO_EXPRESSION = /^(throw|assert|return|break|continue|;)$/;
/** Statements inside more headers than this, with no braces, are cut at their semicolon. */
const MAX_NESTING = 500;

export function snippetsOf(source: string): Snippet[] {
  return new SnippetReader(tokenize(source)).readAll();
}

class SnippetReader extends Lookahead {
  readAll(): Snippet[] {
    const snippets: Snippet[] = [];
    for (let at = 0; at < this.tokens.length;) {
      const { found, end } = this.read(at);
      snippets.push(...found);
      for (at = end; this.text(at) === ';';) at++;
    }
    return snippets;
  }

  private read(from: number): Reading {
    const className = this.typeNameAt(from);
    if (className !== undefined) return this.member('class', from, className);

    const typeStart = this.skipAngles(this.modifiers(from).next);
    const name = this.skipType(typeStart);
    const end = this.skipStatement(from, 0);
    const tokens = this.tokens.slice(from, end);
    if (this.text(from) === 'import') return { found: [{ kind: 'import', tokens }], end };
    if (name > typeStart && this.isName(name)) {
      if (this.startsMethod(from)) return this.member('method', from, name);
      const variables = this.variables(typeStart, name, end);
      if (variables) return { found: variables, end };
    }

    const isLast = this.tokens.slice(end).every(({ text }) => text === ';');
    const isSimple = this.skipCompound(from, 0) === from && !NO_EXPRESSION.test(this.text(from));
    if (!isLast || !isSimple) return { found: [{ kind: 'statement', tokens }], end };
    if (this.text(end - 1) === ';') tokens.pop();
    return { found: [{ kind: 'expression', tokens }], end };
  }

  private member(kind: Member['kind'], from: number, name: number): Reading {
    let body = name;
    while (!/^[{;]?$/.test(this.text(body))) body = this.skipOne(body);
    const end = this.skipOne(body);
    const tokens = this.tokens
      .slice(from, end)
      .filter(({ text }, index) => from + index > name || !IMPLIED.has(text));
    const parameters = kind === 'method' ? this.tokens.slice(name + 1, this.skipOne(name + 1)) : [];
    const detail = spell(parameters).replace(/\bfinal\b|<.*?>+|[\w$]+\s*(?=[,)])|\s/g, '');
    return { found: [{ kind, tokens, name: this.text(name), detail }], end };
  }

  /** Undefined when it is no well-formed declaration. */
  private variables(typeStart: number, first: number, end: number): Variable[] | undefined {
    const type = this.tokens.slice(typeStart, first);
    const last = this.text(end - 1) === ';' ? end - 1 : end;
    const variables: Variable[] = [];
    for (let name = first, at = first; name <= last; name = ++at) {
      if (!this.isName(at++)) return undefined;
      while (this.text(at) === '[' && this.text(at + 1) === ']') at += 2;
      const equals = at;
      if (at < last && !/^[=,]$/.test(this.text(at))) return undefined;
      while (at < last && this.text(at) !== ',') {
        at = Math.max(this.skipOne(at), this.skipAngles(at));
      }
      variables.push({
        kind: 'variable',
        type,
        name: this.tokens[name]!,
        dimensions: this.tokens.slice(name + 1, equals),
        initializer: this.tokens.slice(equals, at),
      });
    }
    return variables;
  }

  private skipStatement(from: number, depth: number): number {
    let at = depth < MAX_NESTING ? this.skipCompound(from, depth + 1) : from;
    if (at > from) return at;
    while (at < this.tokens.length && this.text(at) !== ';') at = this.skipOne(at);
    return this.skipOne(at);
  }

  /** A statement that holds others. */
  private skipCompound(from: number, depth: number): number {
    const body = (at: number): number => this.skipStatement(at, depth);
    const afterHeader = (at: number): number =>
      this.text(at + 1) === '(' ? this.skipOne(at + 1) : at + 1;
    const word = this.text(from);
    if (word === '{') return this.skipOne(from);
    if (/^(for|while|switch|synchronized)$/.test(word)) return body(afterHeader(from));
    if (word === 'do') return body(body(from + 1));
    if (word === 'if' || word === 'try') {
      const sequel = word === 'if' ? /^else$/ : /^(catch|finally)$/;
      let at = body(afterHeader(from));
      while (sequel.test(this.text(at))) {
        if (word === 'if') return body(at + 1);
        at = body(afterHeader(at));
      }
      return at;
    }
    const isLabel = this.isName(from) && this.text(from + 1) === ':' && this.text(from + 2) !== ':';
    return isLabel ? body(from + 2) : from;
  }
}
