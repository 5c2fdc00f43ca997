import { posix } from 'node:path';
import type { SourceFile } from '../../../../model/submission';
import type { TypeFacts } from '../compiler-process';
import { applyEdits, replace, type Edit, type Edited } from '../source/edits';
import { allTypes } from '../source/structure';
import type { BraceError, Method, TypeDeclaration, Unit } from '../source/structure';
import { covers } from '../source/tokens';
import { readUnit } from '../source/unit-reader';
import { Replacements, REMOVED, REWRITTEN, type PartError, type Part } from './replacements';
import { dynamicTestAt } from './dynamic-tests';
import { stubsForGaps } from './gaps';
import { render, type Addition, type Stub } from './render';
import { bodyStub } from './stubs';

/** Where a compile error lies in the file as it was before any repair. */
export interface ErrorPlace {
  offset: number;
  part?: Part;
  /** The error of the repair that wrote the text there, if one did. */
  stubFor?: number;
}

const LACKS_A_METHOD = 'does.not.override.abstract';
const NO_DEFAULT_CONSTRUCTOR =
  /^(cant\.apply\.symbol|unreported\.exception\.default|report\.access)/;

/** A file that does not compile, with the repairs made to it so far. */
export class BrokenFile {
  readonly unit: Unit;
  readonly replacements: Replacements;
  readonly types: TypeDeclaration[];
  /** The file's name without its folder and extension. */
  readonly stem: string;
  /** Set once the file is given up whole. */
  givenUp?: { error: number; isTotal: boolean };
  /** How many rounds have found an error in it. */
  failures = 0;
  readonly additions: Addition[] = [];
  /** By class: the parameter types of the call that a constructor must start with. */
  readonly firstCalls = new Map<string, string[]>();
  private readonly braceErrors: BraceError[];
  private readonly localEdits: Stub[] = [];
  private edited: Edited<Stub>;

  constructor(
    readonly source: SourceFile,
    hasSyntaxError: boolean,
    readonly ownClasses: Set<string>,
  ) {
    this.unit = readUnit(source.text, hasSyntaxError);
    this.replacements = new Replacements(this.unit);
    this.types = allTypes(this.unit.types);
    this.stem = posix.parse(source.path).name;
    this.braceErrors = this.unit.braceErrors.toSorted((a, b) => a.start - b.start);
    this.edited = applyEdits(source.text, []);
  }

  get text(): string {
    return this.edited.text;
  }

  /** Where an offset in `text` was before any repair, and whether a stub stands there now. */
  origin(offsetInText: number): { offset: number; isStub: boolean } {
    const { offset, edit } = this.edited.origin(offsetInText);
    return { offset, isStub: edit?.error !== undefined };
  }

  locate(offsetInText: number, code: string): ErrorPlace {
    // What was expected is reported just past the token that it should have followed.
    const { text } = this;
    const isJustPast =
      code.startsWith('expected') &&
      /\S/.test(text[offsetInText - 1] ?? '') &&
      !/\S/.test(text[offsetInText] ?? '');
    const { offset, edit } = this.edited.origin(isJustPast ? offsetInText - 1 : offsetInText);
    const part = edit?.part ?? this.partAt(offset);
    return { offset: isJustPast && !edit ? offset + 1 : offset, part, stubFor: edit?.error };
  }

  /** Replaces the parts that one round's errors lie in. True if a class's declarations changed. */
  applyErrors(found: PartError[], facts: TypeFacts[]): boolean {
    const learned = facts.filter(
      ({ name, firstCall }) => String(firstCall) !== String(this.firstCalls.get(name) ?? []),
    );
    for (const { name, firstCall } of learned) this.firstCalls.set(name, firstCall);
    const before = new Map(this.replacements.byPart);
    const byPart = new Map<Part, PartError[]>();
    for (const problem of found) {
      const { part, offset } = problem;
      if (this.fixBraces(problem) || (problem.code === LACKS_A_METHOD && part?.kind === 'type'))
        continue;
      if (part?.kind === 'method' && this.stubDynamicTest(part, problem)) continue;
      if (!part) this.blankComment(offset);
      else if (part.kind === 'type' && this.needsConstructor(part, problem))
        this.additions.push({ type: part, error: problem.error });
      else if (part.kind !== 'type' || !this.blankComment(offset, part)) {
        byPart.set(part, [...(byPart.get(part) ?? []), problem]);
      }
    }
    for (const [part, problems] of byPart) {
      // A constructor's stub may only have lacked the `super(...)` that is now known.
      const hasNewFirstCall =
        part.kind === 'constructor' && learned.some(({ name }) => name === part.owner.path);
      if (hasNewFirstCall && problems.every(({ inStub }) => inStub)) continue;
      this.replacements.applyErrors(part, problems, this.ownClasses);
    }
    return [...this.replacements.byPart].some(
      ([part, replacement]) =>
        replacement !== before.get(part) &&
        (part.kind === 'type' || replacement.level >= REWRITTEN),
    );
  }

  /** Adds stubs for inherited methods. The facts hold only after a round that changed no declaration. */
  fillGaps(found: PartError[], facts: TypeFacts[]): void {
    for (const type of this.types) {
      const lacking = found.find(({ part, code }) => part === type && code === LACKS_A_METHOD);
      const gaps = facts.find(({ name }) => name === type.path)?.gaps ?? [];
      this.additions.push(...stubsForGaps(type, gaps, lacking?.error, this.replacements));
    }
  }

  /** The last resort: its classes become empty, and if that is not enough, so does the file. */
  giveUp(error: number): void {
    this.givenUp = { error: this.givenUp?.error ?? error, isTotal: this.givenUp !== undefined };
    const { packageLines, imports, unparsed, types } = this.unit;
    for (const type of types) this.replacements.replace(type, REWRITTEN, error);
    for (const part of [...packageLines.slice(1), ...imports, ...unparsed]) {
      this.replacements.replace(part, REMOVED, error);
    }
  }

  /** Brings the text up to date with the repairs, and tells whether it changed. */
  rewrite(): boolean {
    const old = this.text;
    const stubs = render(this);
    const localEdits = this.localEdits.filter(
      (edit) => !stubs.some((stub) => contains(stub, edit)),
    );
    this.edited = this.givenUp?.isTotal
      ? applyEdits('', [])
      : applyEdits<Stub>(this.source.text, [...stubs, ...localEdits]);
    return this.text !== old;
  }

  private partAt(offset: number): Part | undefined {
    const { packageLines, imports, unparsed, types } = this.unit;
    let part: Part | undefined;
    for (let parts: Part[] = [...packageLines, ...imports, ...unparsed, ...types]; ;) {
      const inner = parts.find(({ tokens }) => covers(tokens, offset));
      if (inner?.kind !== 'type') return inner ?? part;
      part = inner;
      parts = inner.members;
    }
  }

  /** A wrong brace shows as an error somewhere after it. */
  private fixBraces({ offset, error, isSyntax, inStub }: PartError): boolean {
    const braceError = this.braceErrors[0];
    if (!braceError || (isSyntax && !inStub && offset < braceError.start)) return false;
    this.braceErrors.shift();
    this.localEdits.push(...braceError.edits);
    for (const member of braceError.affected) this.replacements.lose(member, error);
    return true;
  }

  private stubDynamicTest(
    factory: Method,
    { offset, error, isSyntax, inStub }: PartError,
  ): boolean {
    const applies = this.source.suite && !isSyntax && !inStub;
    const code = applies ? dynamicTestAt(factory.body, offset) : undefined;
    if (code)
      this.localEdits.push({ ...replace(code, `() -> ${bodyStub(error)}`), part: factory, error });
    return code !== undefined;
  }

  /** Between tokens an error can only be in a comment, such as a Windows path with `\u` in it. */
  private blankComment(offset: number, within?: TypeDeclaration): boolean {
    const { tokens } = this.unit;
    const start = tokens.findLast((token) => token.start <= offset)?.end ?? 0;
    if (start > offset || (within && offset <= within.membersStart)) return false;
    if (this.localEdits.some((edit) => edit.start === start && edit.end > start)) return false;
    const end = tokens.find((token) => token.start > offset)?.start ?? this.source.text.length;
    this.localEdits.push({ start, end, text: '' });
    return true;
  }

  private needsConstructor(type: TypeDeclaration, { code, inStub }: PartError): boolean {
    return (
      !inStub &&
      NO_DEFAULT_CONSTRUCTOR.test(code) &&
      !type.members.some(({ kind }) => kind === 'constructor') &&
      !this.additions.some((one) => one.type === type && !one.header)
    );
  }
}

/** A class that is replaced whole needs no closing brace of ours. */
function contains(stub: Stub, edit: Edit): boolean {
  return stub.replacesClass === true && stub.start < edit.start && edit.start <= stub.end;
}
