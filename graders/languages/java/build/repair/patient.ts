import { posix } from 'node:path';
import type { SourceFile } from '../../../../model/submission';
import type { TypeFacts } from '../compiler-process';
import { applyEdits, replace, type Edit, type Edited } from '../source/edits';
import { allTypes } from '../source/structure';
import type { BraceSlip, Method, TypeDeclaration, Unit } from '../source/structure';
import { covers } from '../source/tokens';
import { readUnit } from '../source/unit-reader';
import { Damage, REMOVED, REWRITTEN, type Hit, type Part } from './damage';
import { dynamicTestAt } from './dynamic-tests';
import { stubsForGaps } from './gaps';
import { render, type Addition, type Stub } from './render';
import { bodyStub } from './stubs';

/** Where a compile error lies in the file as it was before any repair. */
export interface Site {
  offset: number;
  part?: Part;
  /** The error of the repair that wrote the text there, if one did. */
  stubFor?: number;
}

export interface Finding {
  site: Site;
  hit: Hit;
}

const OWES_A_METHOD = 'does.not.override.abstract';
const NO_DEFAULT_CONSTRUCTOR =
  /^(cant\.apply\.symbol|unreported\.exception\.default|report\.access)/;

/** A file that does not compile, with the repairs made to it so far. */
export class Patient {
  readonly unit: Unit;
  readonly damage: Damage;
  readonly types: TypeDeclaration[];
  /** The file's name without its folder and extension. */
  readonly stem: string;
  /** Set once the file is given up whole. */
  surrender?: { error: number; isTotal: boolean };
  private readonly slips: BraceSlip[];
  private readonly mended: Stub[] = [];
  private readonly additions: Addition[] = [];
  private readonly firstCalls = new Map<string, string[]>();
  private edited: Edited<Stub>;

  constructor(
    readonly source: SourceFile,
    hasSyntaxError: boolean,
    private readonly ownClasses: Set<string>,
  ) {
    this.unit = readUnit(source.text, hasSyntaxError);
    this.damage = new Damage(this.unit);
    this.types = allTypes(this.unit.types);
    this.stem = posix.parse(source.path).name;
    this.slips = this.unit.slips.toSorted((a, b) => a.start - b.start);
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

  locate(offsetInText: number, code: string): Site {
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

  /** Deals with one round's errors, and tells whether that changed what any class declares. */
  treat(found: Finding[], facts: TypeFacts[]): boolean {
    const learned = facts.filter(
      ({ name, firstCall }) => String(firstCall) !== String(this.firstCalls.get(name) ?? []),
    );
    for (const { name, firstCall } of learned) this.firstCalls.set(name, firstCall);
    const before = new Map(this.damage.wounds);
    const byPart = new Map<Part, Hit[]>();
    for (const { site, hit } of found) {
      const { part } = site;
      if (this.mendBraces(hit) || (hit.code === OWES_A_METHOD && part?.kind === 'type')) continue;
      if (part?.kind === 'method' && this.stubDynamicTest(part, hit)) continue;
      if (!part) this.blankComment(site.offset);
      else if (part.kind === 'type' && this.needsConstructor(part, hit))
        this.additions.push({ type: part, error: hit.error });
      else if (part.kind !== 'type' || !this.blankComment(site.offset, part)) {
        byPart.set(part, [...(byPart.get(part) ?? []), hit]);
      }
    }
    for (const [part, hits] of byPart) {
      // A constructor's stub may only have lacked the `super(...)` that is now known.
      const isInformed =
        part.kind === 'constructor' && learned.some(({ name }) => name === part.owner.path);
      if (isInformed && hits.every(({ inStub }) => inStub)) continue;
      this.damage.strike(part, hits, this.ownClasses);
    }
    return [...this.damage.wounds].some(
      ([part, wound]) =>
        wound !== before.get(part) && (part.kind === 'type' || wound.level >= REWRITTEN),
    );
  }

  /** Adds stubs for inherited methods. The facts hold only after a round that changed no declaration. */
  fillGaps(found: Finding[], facts: TypeFacts[]): void {
    for (const type of this.types) {
      const owing = found.find(({ site, hit }) => site.part === type && hit.code === OWES_A_METHOD);
      const gaps = facts.find(({ name }) => name === type.path)?.gaps ?? [];
      this.additions.push(...stubsForGaps(type, gaps, owing?.hit.error, this.damage));
    }
  }

  /** The last resort: its classes become empty, and if that is not enough, so does the file. */
  giveUp(error: number): void {
    this.surrender = {
      error: this.surrender?.error ?? error,
      isTotal: this.surrender !== undefined,
    };
    const { packageLines, imports, junk, types } = this.unit;
    for (const type of types) this.damage.wound(type, REWRITTEN, error);
    for (const part of [...packageLines.slice(1), ...imports, ...junk]) {
      this.damage.wound(part, REMOVED, error);
    }
  }

  /** Brings the text up to date with the repairs, and tells whether it changed. */
  rewrite(): boolean {
    const old = this.text;
    const { stem, damage, additions, firstCalls, ownClasses } = this;
    const stubs = render({ stem, damage, additions, firstCalls, ownClasses });
    const mended = this.mended.filter((edit) => !stubs.some((stub) => swallows(stub, edit)));
    this.edited = this.surrender?.isTotal
      ? applyEdits('', [])
      : applyEdits<Stub>(this.source.text, [...stubs, ...mended]);
    return this.text !== old;
  }

  private partAt(offset: number): Part | undefined {
    const { packageLines, imports, junk, types } = this.unit;
    let part: Part | undefined;
    for (let parts: Part[] = [...packageLines, ...imports, ...junk, ...types]; ;) {
      const inner = parts.find(({ tokens }) => covers(tokens, offset));
      if (inner?.kind !== 'type') return inner ?? part;
      part = inner;
      parts = inner.members;
    }
  }

  /** A wrong brace shows as an error somewhere after it. */
  private mendBraces({ offset, error, inSyntax, inStub }: Hit): boolean {
    const slip = this.slips[0];
    if (!slip || (inSyntax && !inStub && offset < slip.start)) return false;
    this.slips.shift();
    this.mended.push(...slip.edits);
    for (const victim of slip.victims) this.damage.lose(victim, error);
    return true;
  }

  private stubDynamicTest(factory: Method, { offset, error, inSyntax, inStub }: Hit): boolean {
    const isFair = this.source.suite && !inSyntax && !inStub;
    const code = isFair ? dynamicTestAt(factory.body, offset) : undefined;
    if (code)
      this.mended.push({ ...replace(code, `() -> ${bodyStub(error)}`), part: factory, error });
    return code !== undefined;
  }

  /** Between tokens an error can only be in a comment, such as a Windows path with `\u` in it. */
  private blankComment(offset: number, within?: TypeDeclaration): boolean {
    const { tokens } = this.unit;
    const start = tokens.findLast((token) => token.start <= offset)?.end ?? 0;
    if (start > offset || (within && offset <= within.membersStart)) return false;
    if (this.mended.some((edit) => edit.start === start && edit.end > start)) return false;
    const end = tokens.find((token) => token.start > offset)?.start ?? this.source.text.length;
    this.mended.push({ start, end, text: '' });
    return true;
  }

  private needsConstructor(type: TypeDeclaration, { code, inStub }: Hit): boolean {
    return (
      !inStub &&
      NO_DEFAULT_CONSTRUCTOR.test(code) &&
      !type.members.some(({ kind }) => kind === 'constructor') &&
      !this.additions.some((one) => one.type === type && !one.header)
    );
  }
}

/** A class that is replaced whole needs no closing brace of ours. */
function swallows(stub: Stub, edit: Edit): boolean {
  return stub.replacesClass === true && stub.start < edit.start && edit.start <= stub.end;
}
