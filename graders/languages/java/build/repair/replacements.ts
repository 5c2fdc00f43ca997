import { allTypes, isMethod } from '../source/structure';
import type { Directive, Member, Method, TypeDeclaration, Unit } from '../source/structure';
import { covers, wordsOf } from '../source/tokens';
import { typeOf, type HeaderFaults } from './stubs';

export type Part = Member | Directive;

/** The levels of replacement. A part that still does not compile goes to the next. First, its body goes. */
export const STUBBED = 1;
/** A method's header is rewritten too, or a class loses its members. */
export const REWRITTEN = 2;
export const REMOVED = 3;

export interface Replacement {
  level: number;
  /** The number of the error to report when it is reached. */
  error: number;
  header?: HeaderFaults;
}

/** A compile error, placed in the file as it was before any repair. */
export interface PartError {
  error: number;
  code: string;
  offset: number;
  part?: Part;
  /** Whether it lies in text that a repair wrote. */
  inStub: boolean;
  isSyntax: boolean;
}

/** Types that a call matches exactly, so that no lost overload could have been its better choice. */
const EXACT_TYPE = /^(int|boolean|char|byte|short|String|(int|long|double|char|boolean) ?(\[\])+)$/;

/**
 * The parts of a file that are given up. Whatever could take a lost part's place unnoticed, and so
 * let a check pass on behaviour that the student never wrote, is given up with it.
 */
export class Replacements {
  readonly byPart = new Map<Part, Replacement>();

  constructor(private readonly unit: Unit) {}

  /** Takes all of one round's errors in a part, and raises its level of replacement. */
  applyErrors(part: Part, problems: PartError[], ownClasses: Set<string>): void {
    const { error, code } = problems[0]!;
    const level = this.levelOf(part);
    if (isMethod(part)) {
      this.applyToMethod(part, problems);
    } else if (part.kind === 'field' && level > 0) {
      this.replace(part, REMOVED, error);
      // A second field of one name leaves open which was meant.
      if (code.startsWith('already.defined')) this.loseFields(part.owner, part.names, error);
      else this.lose(part.owner, error);
    } else if (part.kind === 'initializer' && level > 0) {
      this.replace(part, REMOVED, error);
      this.lose(part.owner, error);
    } else if (part.kind === 'type' && level > 0) {
      this.replace(part, level + 1, error);
    } else if (part.kind === 'directive') {
      this.replace(part, REMOVED, error);
      this.loseUsersOf(part, code, error, ownClasses);
    } else {
      this.lose(part, error);
    }
  }

  /** Gives up what a member does, and keeps what can be kept of its declaration. */
  lose(member: Member, error: number): void {
    if (member.kind === 'unparsed') {
      this.replace(member, REMOVED, error);
      if (member.owner && /^[;}]$/.test(member.tokens.at(-1)!.text))
        this.loseWhatAStatementTouches(member, member.owner, error);
    } else if (member.kind === 'type') {
      this.replace(member, member.keyword === 'class' ? STUBBED : REWRITTEN, error);
    } else if (isMethod(member) && !canKeepHeader(member)) {
      this.rewriteHeader(member, [], error);
    } else {
      this.replace(member, STUBBED, error);
    }
  }

  levelOf(part: Part): number {
    return this.byPart.get(part)?.level ?? 0;
  }

  replace(part: Part, level: number, error: number, header?: HeaderFaults): void {
    const old = this.byPart.get(part);
    if (old && old.level >= level) return;
    this.byPart.set(part, { level: Math.min(level, REMOVED), error: old?.error ?? error, header });
  }

  private applyToMethod(method: Method, problems: PartError[]): void {
    const { error, code } = problems[0]!;
    const level = this.levelOf(method);
    const inHeader = problems.filter(
      (problem) => !problem.inStub && !covers(method.body, problem.offset),
    );
    if (level === 0 && inHeader.length === 0) {
      this.lose(method, error);
    } else if (level < REWRITTEN) {
      this.rewriteHeader(method, inHeader, error);
    } else {
      this.replace(method, REMOVED, error);
      const isRepeat = code.startsWith('already.defined');
      const signature = signatureOf(method);
      const duplicates = overloadsOf(method).filter((other) => signatureOf(other) === signature);
      const overloads = isRepeat && duplicates.length > 0 ? duplicates : overloadsOf(method);
      for (const overload of overloads) this.lose(overload, error);
      // Without any constructor, the class would get a default one.
      if (method.kind === 'constructor' && !isRepeat) this.lose(method.owner, error);
    }
  }

  private rewriteHeader(method: Method, problems: PartError[], error: number): void {
    const list = method.parameters;
    const hasProblem = (tokens: Method['body']): boolean =>
      problems.some(({ offset }) => covers(tokens, offset));
    const listStart = list?.[0]?.[0]?.start ?? Infinity;
    const isUnreadable =
      !list || problems.some(({ isSyntax, offset }) => isSyntax && offset >= listStart);
    const bad = isUnreadable
      ? 'all'
      : list.flatMap((tokens, index) => (hasProblem(tokens) ? [index] : []));
    const returnType =
      method.kind === 'method' &&
      (method.returnType.length === 0 ||
        hasProblem(method.returnType) ||
        problems.some(({ isSyntax }) => isSyntax));
    const visibility = problems.some(({ code }) => code.includes('weaker.access'));
    this.replace(method, REWRITTEN, error, { returnType, visibility, parameters: bad });

    const mayTakeItsCalls = ({ parameters = [] }: Method): boolean => {
      if (bad === 'all') return parameters.length > 0 || !list;
      const sameCount = parameters.length === list!.length;
      return sameCount && bad.some((index) => !EXACT_TYPE.test(typeOf(parameters[index]!)));
    };
    for (const overload of overloadsOf(method).filter(mayTakeItsCalls)) {
      if (this.levelOf(overload) === 0) this.lose(overload, error);
    }
  }

  /** A statement among the members is the tail of the method before it, or sets up a field. */
  private loseWhatAStatementTouches(
    statement: Member,
    owner: TypeDeclaration,
    error: number,
  ): void {
    const before = owner.members[owner.members.indexOf(statement) - 1];
    if (before && (isMethod(before) || before.kind === 'initializer')) this.lose(before, error);
    this.loseFields(owner, wordsOf(statement.tokens), error);
  }

  private loseFields(owner: TypeDeclaration, names: string[], error: number): void {
    for (const member of owner.members) {
      if (member.kind === 'field' && member.names.some((name) => names.includes(name)))
        this.lose(member, error);
    }
  }

  /** Without `import org.lab.Stack`, the name could quietly come to mean `java.util.Stack`. */
  private loseUsersOf(line: Directive, code: string, error: number, ownClasses: Set<string>): void {
    const name = line.name.split('.').at(-1)!;
    const meansTheJdk = /^javax?\./.test(line.name) && !code.startsWith('already.defined');
    if (meansTheJdk || ownClasses.has(name) || name === line.name) return;
    for (const type of allTypes(this.unit.types)) {
      if (wordsOf(type.header).includes(name)) this.lose(type, error);
      for (const member of type.members) {
        if (member.kind !== 'type' && wordsOf(member.tokens).includes(name))
          this.lose(member, error);
      }
    }
  }
}

function canKeepHeader(method: Method): boolean {
  const { kind, name, owner, modifiers, returnType, parameters, body } = method;
  const isCompact = kind === 'constructor' && owner.keyword === 'record';
  const isNamedRightly = kind === 'constructor' ? name === owner.name : returnType.length > 0;
  const isConcrete =
    owner.keyword === 'interface'
      ? modifiers.some((word) => ['default', 'static', 'private'].includes(word))
      : !modifiers.includes('abstract') && !modifiers.includes('native');
  return isNamedRightly && isConcrete && body.length > 0 && (parameters !== undefined || isCompact);
}

function overloadsOf(method: Method): Method[] {
  const hasSameName = (other: Method): boolean =>
    other.kind === method.kind && (method.kind === 'constructor' || other.name === method.name);
  return method.owner.members
    .filter(isMethod)
    .filter((other) => other !== method && hasSameName(other));
}

function signatureOf(method: Method): string | undefined {
  return method.parameters?.map(typeOf).join().replaceAll(' ', '');
}
