import { insert, replace, type Edit } from './edits';
import { Lookahead } from './lookahead';
import { MemberReader } from './member-reader';
import { isMethod } from './structure';
import type { BraceError, Directive, Member, TypeDeclaration, Unit } from './structure';
import { tokenize, type Token } from './tokens';

/** Classes nested deeper than this are read as plain blocks. */
const MAX_NESTING = 100;

/**
 * Takes any text. When `trustsLayout`, or when the braces do not add up, indentation decides where
 * members end, and each place where a brace disagrees with it is a `BraceError`.
 */
export function readUnit(text: string, trustsLayout = false): Unit {
  const tokens = tokenize(text);
  const count = (brace: string): number => tokens.filter((token) => token.text === brace).length;
  return new UnitReader(new Lookahead(tokens), trustsLayout || count('{') !== count('}')).read();
}

/** The last closing brace that a class went on after. */
interface Stray {
  braceError: BraceError;
  membersBefore: number;
}

class UnitReader {
  private readonly braceErrors: BraceError[] = [];
  private readonly reader: MemberReader;

  constructor(
    private readonly look: Lookahead,
    private readonly trustsLayout: boolean,
  ) {
    this.reader = new MemberReader(look, trustsLayout);
  }

  read(): Unit {
    const { look, reader, braceErrors } = this;
    const { tokens } = look;
    const unit: Unit = {
      tokens,
      packageLines: [],
      imports: [],
      types: [],
      unparsed: [],
      braceErrors,
    };
    while (reader.at < look.tokens.length) {
      const text = look.text(reader.at);
      if (text === ';') reader.at++;
      else if (text === 'package') unit.packageLines.push(this.readDirective());
      else if (text === 'import') unit.imports.push(this.readDirective());
      else if (look.typeNameAt(reader.at) !== undefined) unit.types.push(this.readType());
      else unit.unparsed.push({ kind: 'unparsed', tokens: this.readUnparsed() });
    }
    return unit;
  }

  private readDirective(): Directive {
    const { look, reader } = this;
    const start = reader.at;
    reader.at = look.skipDirective(start);
    const tokens = this.since(start);
    const texts = tokens.map(({ text }) => text).filter((text) => text !== ';');
    const isModule = texts[1] === 'module' && tokens[2]?.kind === 'word';
    const name = isModule ? '*' : texts.slice(texts[1] === 'static' ? 2 : 1).join('');
    return { kind: 'directive', name, tokens };
  }

  private readUnparsed(): Token[] {
    const { look, reader } = this;
    const start = reader.at;
    let depth = 0;
    do {
      const text = look.text(reader.at++);
      depth = Math.max(0, depth + Number(text === '{') - Number(text === '}'));
    } while (reader.at < look.tokens.length && (depth > 0 || !this.startsTopLevel(reader.at)));
    return this.since(start);
  }

  private startsTopLevel(at: number): boolean {
    const { look } = this;
    if (!look.tokens[at]!.startsLine && !/^[;}]$/.test(look.text(at - 1))) return false;
    return ['import', 'package'].includes(look.text(at)) || look.typeNameAt(at) !== undefined;
  }

  private readType(owner?: TypeDeclaration): TypeDeclaration {
    const { look, reader } = this;
    const start = reader.at;
    const nameAt = look.typeNameAt(start)!;
    const name = look.text(nameAt);
    reader.at = nameAt + 1;
    while (look.tokens[reader.at] && !/^[{}]$/.test(look.text(reader.at))) {
      if (this.trustsLayout && look.startsMemberLine(reader.at)) break;
      reader.at = Math.max(reader.at + 1, look.skipParentheses(reader.at));
    }
    const header = this.since(start);
    const type: TypeDeclaration = {
      kind: 'type',
      keyword: look.text(nameAt - 1),
      name,
      path: owner ? `${owner.path}.${name}` : name,
      owner,
      modifiers: look.modifiers(start).modifiers,
      header,
      typeParameters: look.tokens.slice(nameAt + 1, look.skipAngles(nameAt + 1)),
      membersStart: header.at(-1)!.end,
      members: [],
      tokens: [],
    };
    if (look.text(reader.at) === '{') {
      type.membersStart = look.tokens[reader.at++]!.end;
    } else {
      reader.surplus--;
      this.note(header[0]!, [insert(type.membersStart, '{')], []);
    }
    if (type.keyword === 'enum') this.skipConstants(type);
    this.readMembers(type);
    type.tokens = this.since(start);
    return type;
  }

  private skipConstants(type: TypeDeclaration): void {
    const { look, reader } = this;
    while (look.tokens[reader.at] && !/^[;}]$/.test(look.text(reader.at))) {
      if (look.text(reader.at) === '{') reader.skipBlock(type.header[0]!.indent, true);
      else reader.at++;
    }
    if (look.text(reader.at) === ';') type.membersStart = look.tokens[reader.at++]!.end;
  }

  private readMembers(type: TypeDeclaration): void {
    const { look, reader } = this;
    let stray: Stray | undefined;
    for (let token; (token = look.tokens[reader.at]) && !this.hasEndedUnclosed(type, token);) {
      if (token.text === ';') {
        reader.at++;
      } else if (token.text === '}') {
        reader.at++;
        if (!this.isStray(type, token)) return;
        stray = { braceError: this.noteStray(type, token), membersBefore: type.members.length };
      } else if (
        look.typeNameAt(reader.at) !== undefined &&
        type.path.split('.').length < MAX_NESTING
      ) {
        type.members.push(this.readType(type));
      } else {
        const member = reader.read(type);
        type.members.push(member);
        if (reader.wasCutShort) this.note(member.tokens[0]!, [], [member]);
      }
    }
    this.noteUnclosed(type, stray);
  }

  private hasEndedUnclosed(type: TypeDeclaration, next: Token): boolean {
    if (this.reader.surplus >= 0 || next.indent > type.header[0]!.indent || !isIndented(type))
      return false;
    if (type.owner) return this.look.startsMemberLine(this.reader.at);
    return next.startsLine && this.look.typeNameAt(this.reader.at) !== undefined;
  }

  /** Whether the class goes on after a brace that would close it. */
  private isStray(type: TypeDeclaration, brace: Token): boolean {
    const { look, reader } = this;
    if (!this.trustsLayout) return false;
    const { indent } = type.header[0]!;
    if (type.owner) return reader.surplus > 0 && brace.indent > indent;
    for (let at = reader.at; at < look.tokens.length; at++) {
      if (this.startsTopLevel(at)) return reader.surplus > 0 && look.tokens[at]!.indent > indent;
      if (/^[{}]$/.test(look.text(at))) return true;
    }
    return false;
  }

  /** The brace may be the true end of a method that an earlier one closed too soon. */
  private noteStray(type: TypeDeclaration, brace: Token): BraceError {
    this.reader.surplus--;
    const index = type.members.findLastIndex(isSurelyMember);
    const method = type.members[index];
    const tail = type.members.slice(index + 1);
    if (!method || !isMethod(method) || (tail.length === 0 && endsAsLaidOut(method, brace))) {
      const affected = tail.filter(({ kind }) => kind === 'initializer');
      return this.note(affected[0]?.tokens[0] ?? brace, [replace([brace], '')], affected);
    }
    const rest = [...tail.flatMap(({ tokens }) => tokens), brace];
    method.body = method.body.concat(rest);
    method.tokens = method.tokens.concat(rest);
    type.members.length = index + 1;
    return this.note(method.tokens[0]!, [], [method]);
  }

  private noteUnclosed(type: TypeDeclaration, stray: Stray | undefined): void {
    this.reader.surplus++;
    const lastToken = this.look.tokens[this.reader.at - 1]!;
    const last = type.members.at(-1);
    // With no brace to spare, what follows a stray one was written outside the class.
    const affected = stray ? type.members.slice(stray.membersBefore) : [];
    if (last?.kind === 'type') {
      // The nested class may have taken members of this one.
      if (last.members.length > 0 && !isIndented(last)) affected.push(type);
    } else if (last && lastToken.text === '}') {
      if (!isIndented(type) || lastToken.indent < last.tokens[0]!.indent) affected.push(last);
    }
    // Members may have vanished into an unclosed comment.
    if (lastToken.kind === 'unclosed') affected.push(type);
    const blanked = lastToken.kind === 'unclosed' ? [replace([lastToken], '')] : [];
    const braceError = stray?.braceError ?? this.note(lastToken, [], []);
    braceError.edits.push(...blanked, insert(lastToken.end, '}'));
    braceError.affected.push(...affected);
  }

  private note({ start }: Token, edits: Edit[], affected: Member[]): BraceError {
    const braceError = { start, edits, affected };
    this.braceErrors.push(braceError);
    return braceError;
  }

  private since(start: number): Token[] {
    return this.look.tokens.slice(start, this.reader.at);
  }
}

function isIndented(type: TypeDeclaration): boolean {
  return (type.members[0]?.tokens[0]!.indent ?? 0) > type.header[0]!.indent;
}

/** Statements that have fallen out of their method can look like fields, or like broken methods. */
function isSurelyMember(member: Member): boolean {
  if (member.kind === 'type' || (isMethod(member) && member.parameters)) return true;
  return 'modifiers' in member && member.modifiers.some((word) => word !== 'final');
}

function endsAsLaidOut(method: Member, next: Token): boolean {
  const first = method.tokens[0]!;
  const last = method.tokens.at(-1)!;
  const standsAlone = last.startsLine || last.line < next.line;
  const showsDepth =
    first.line === last.line || method.tokens.some(({ indent }) => indent > first.indent);
  return last.text === '}' && last.indent <= first.indent && standsAlone && showsDepth;
}
