import { distance } from 'fastest-levenshtein';
import type { Lookahead } from './lookahead';
import type { Field, Initializer, Unparsed, Method, TypeDeclaration } from './structure';
import type { Token } from './tokens';

/** Reads the members of a class, other than its nested classes. */
export class MemberReader {
  at = 0;
  /** Closing braces less opening ones, in what has not been accounted for. */
  surplus = 0;
  /** Whether the member read last was ended by the next one, or by the file, before its brace. */
  wasCutShort = false;

  /** @param trustsLayout Whether the file has a syntax error, so that its braces cannot be trusted. */
  constructor(
    private readonly look: Lookahead,
    private readonly trustsLayout: boolean,
  ) {
    for (const { text } of look.tokens) this.surplus += Number(text === '}') - Number(text === '{');
  }

  read(owner: TypeDeclaration): Method | Field | Initializer | Unparsed {
    const { look } = this;
    const start = this.at;
    const indent = look.tokens[start]!.indent;
    const { modifiers, next } = look.modifiers(start);
    const headStart = look.skipAngles(next);
    const typeParameters = look.tokens.slice(next, headStart);
    this.wasCutShort = false;
    this.at = headStart;
    while (!/^[({=;,}]$/.test(this.text()) && !this.isOver(headStart)) {
      this.at = Math.max(this.at + 1, look.skipAngles(this.at));
    }
    const head = look.tokens.slice(headStart, this.at);
    const stop = this.text();
    const tokens = (): Token[] => look.tokens.slice(start, this.at);

    if (stop === '{' && head.length === 0) {
      this.skipBlock(indent);
      return { kind: 'initializer', owner, modifiers, tokens: tokens() };
    }
    const name = head.findLast(({ kind }) => kind === 'word');
    const isDeclaration =
      name !== undefined &&
      look.isName(headStart) &&
      head[head.indexOf(name) - 1]?.text !== '.' &&
      (head.length > 1 || modifiers.length > 0 || name.text === owner.name || this.hasBodyNext());
    if (isDeclaration && (stop === '(' || stop === '{')) {
      const returnType = head.slice(0, head.indexOf(name));
      const makes = returnType.length === 0 && isMeantAsConstructor(name.text, owner.name);
      const parameters = this.readParameters();
      const isAbstract = modifiers.includes('abstract') || modifiers.includes('native');
      const body = this.readBody(indent, isAbstract || owner.keyword === 'interface');
      const kind = makes ? 'constructor' : 'method';
      const signature = { name: name.text, typeParameters, returnType, parameters };
      return { kind, owner, modifiers, ...signature, body, tokens: tokens() };
    }
    if (
      isDeclaration &&
      (modifiers.length > 0 || /^[=;,]$/.test(stop) || look.skipType(headStart) === this.at - 1)
    ) {
      const rest = this.readFieldRest(name.text, indent);
      return { kind: 'field', owner, modifiers, ...rest, tokens: tokens() };
    }
    this.skipStatement(indent, start);
    if (this.at === start) this.at++;
    return { kind: 'unparsed', owner, tokens: tokens() };
  }

  /** From an opening brace. A member that starts where only statements can stand ends it early. */
  skipBlock(indent: number, isClassBody = false): void {
    const { look } = this;
    const classBodies: boolean[] = [];
    do {
      const inClassBody = classBodies.at(-1);
      const isInside = inClassBody !== undefined;
      if (!look.tokens[this.at] || (isInside && this.endsBlock(indent, inClassBody))) {
        this.surplus += classBodies.length;
        this.wasCutShort = true;
        return;
      }
      if (this.text() === '{')
        classBodies.push(
          isInside ? this.trustsLayout && look.opensClassBody(this.at) : isClassBody,
        );
      if (this.text() === '}') classBodies.pop();
      this.at++;
    } while (classBodies.length > 0);
  }

  private endsBlock(indent: number, inClassBody: boolean): boolean {
    const { look, at } = this;
    if (!this.trustsLayout || !look.startsMemberLine(at)) return false;
    const isOutdented = this.surplus < 0 && look.tokens[at]!.indent <= indent;
    return isOutdented || (!inClassBody && look.startsMethod(at));
  }

  private text(): string {
    return this.look.text(this.at);
  }

  /** Whether the file ends here, or the next member starts before this one has ended. */
  private isOver(from: number): boolean {
    if (this.at >= this.look.tokens.length) return true;
    return this.trustsLayout && this.at > from && this.look.startsMemberLine(this.at);
  }

  private hasBodyNext(): boolean {
    return this.text() === '(' && this.look.text(this.look.skipParentheses(this.at)) === '{';
  }

  private readParameters(): Token[][] | undefined {
    const { look } = this;
    const end = look.skipParentheses(this.at);
    if (end === this.at) return undefined;
    const parameters: Token[][] = [];
    for (let at = this.at + 1, from = at; at < end;) {
      if (at === end - 1 || look.text(at) === ',') {
        if (at > from || at < end - 1) parameters.push(look.tokens.slice(from, at));
        from = at + 1;
      }
      at = Math.max(at + 1, look.skipAngles(at), look.skipParentheses(at));
    }
    this.at = end;
    if (this.text() === 'throws') {
      do this.at = look.skipName(this.at + 1);
      while (this.text() === ',');
    }
    return parameters;
  }

  private readBody(indent: number, mayLackOne: boolean): Token[] {
    const start = this.at;
    // In `void f(); { ... }` the block is the method's, though the compiler reads an initializer.
    if (!mayLackOne && this.text() === ';' && this.look.text(start + 1) === '{') this.at++;
    this.skipStatement(indent, start - 1);
    return this.look.tokens.slice(start, this.at);
  }

  /** Through a semicolon or a block. */
  private skipStatement(indent: number, from: number): void {
    while (!/^[;{}]$/.test(this.text()) && !this.isOver(from)) this.at++;
    if (this.text() === '{') this.skipBlock(indent);
    else if (this.text() === ';') this.at++;
  }

  private readFieldRest(first: string, indent: number): Pick<Field, 'names' | 'initializer'> {
    const { look } = this;
    const names = [first];
    let firstEquals: number | undefined;
    let depth = 0;
    while (!/^[;}]$/.test(this.text()) && !this.isOver(0) && !this.wasCutShort) {
      const text = this.text();
      if (this.trustsLayout && look.tokens[this.at]!.startsLine && look.startsField(this.at)) break;
      if (text === '=') firstEquals ??= this.at;
      if (text === ',' && depth === 0 && look.isName(this.at + 1))
        names.push(look.text(this.at + 1));
      depth += Number(text === '(') - Number(text === ')');
      if (text !== '{') this.at = Math.max(this.at + 1, look.skipAngles(this.at));
      else this.skipBlock(indent, look.opensClassBody(this.at));
    }
    if (this.text() === ';') this.at++;
    return { names, initializer: firstEquals ? look.tokens.slice(firstEquals, this.at) : [] };
  }
}

/** A member with no return type is a constructor with a misspelled name, or a method without one. */
function isMeantAsConstructor(name: string, className: string): boolean {
  return (
    /^\p{Lu}/u.test(name) ||
    distance(name.toLowerCase(), className.toLowerCase()) <= className.length / 4
  );
}
