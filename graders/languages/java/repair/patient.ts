import { posix } from 'node:path';
import type { SourceFile } from '../../../model/submission';
import type { TypeFacts } from '../compiler-process';
import { applyEdits, replace, type Edit, type Edited } from '../source/edits';
import { allTypes, isMethod } from '../source/structure';
import type { BraceSlip, TypeDeclaration, Unit } from '../source/structure';
import { covers } from '../source/tokens';
import { readUnit } from '../source/unit-reader';
import { Damage, REMOVED, REWRITTEN, type Hit, type Part } from './damage';
import { render, type Addition, type Stub } from './render';

/** Where a compile error lies in the file as it was before any repair. */
export interface Site {
  offset: number;
  part?: Part;
  /** The error of the repair that wrote the text there, if one did. */
  stubFor?: number;
}

const NO_DEFAULT_CONSTRUCTOR =
  /^(cant\.apply\.symbol|unreported\.exception\.default|report\.access)/;

/** A file that does not compile, with the repairs made to it so far. */
export class Patient {
  readonly unit: Unit;
  readonly damage: Damage;
  readonly types: TypeDeclaration[];
  /** The file's name without its folder and extension. */
  readonly stem: string;
  private readonly slips: BraceSlip[];
  private readonly mended: Edit[] = [];
  private readonly additions: Addition[] = [];
  private readonly firstCalls = new Map<string, string[]>();
  surrender?: { error: number; isTotal: boolean };
  private edited: Edited<Stub>;

  constructor(
    readonly source: SourceFile,
    hasSyntaxError: boolean,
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

  /** Deals with one round's errors, and tells whether anything could still be done. */
  treat(found: { site: Site; hit: Hit }[], facts: TypeFacts[], ownClasses: Set<string>): boolean {
    const learned = facts.filter(
      ({ name, firstCall }) => String(firstCall) !== String(this.firstCalls.get(name) ?? []),
    );
    for (const { name, firstCall } of learned) this.firstCalls.set(name, firstCall);
    const before = new Map(this.damage.wounds);
    const owing = new Map<TypeDeclaration, number>();
    const byPart = new Map<Part, Hit[]>();
    for (const { site, hit } of found) {
      const { part } = site;
      if (this.mendBraces(hit)) continue;
      if (!part) this.blankComment(site.offset);
      else if (part.kind === 'type' && hit.code === 'does.not.override.abstract')
        owing.set(part, hit.error);
      else if (part.kind === 'type' && this.needsConstructor(part, hit)) this.add(part, hit.error);
      else if (part.kind === 'type' && this.blankComment(site.offset, part)) continue;
      else byPart.set(part, [...(byPart.get(part) ?? []), hit]);
    }
    for (const [part, hits] of byPart) {
      // A constructor's stub may only have lacked the `super(...)` that is now known.
      const isInformed =
        part.kind === 'constructor' && learned.some(({ name }) => name === part.owner.path);
      if (!isInformed || !hits.every(({ inStub }) => inStub))
        this.damage.strike(part, hits, ownClasses);
    }
    for (const type of this.types) {
      // What a class inherits is known only once its own headers have settled.
      const isSettled = [type, ...type.members].every(
        (part) =>
          this.damage.levelOf(part) < REWRITTEN ||
          this.damage.wounds.get(part) === before.get(part),
      );
      const gaps = facts.find(({ name }) => name === type.path)?.gaps ?? [];
      if (isSettled) this.fillGaps(type, gaps, owing.get(type));
    }
    return this.rewrite(ownClasses);
  }

  /** The last resort: its classes become empty, and if that is not enough, so does the file. */
  giveUp(error: number, ownClasses: Set<string>): boolean {
    this.surrender = {
      error: this.surrender?.error ?? error,
      isTotal: this.surrender !== undefined,
    };
    for (const type of this.unit.types) this.damage.wound(type, REWRITTEN, error);
    const { packageLines, imports, junk } = this.unit;
    for (const part of [...packageLines.slice(1), ...imports, ...junk])
      this.damage.wound(part, REMOVED, error);
    return this.rewrite(ownClasses);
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

  private fillGaps(
    type: TypeDeclaration,
    gaps: TypeFacts['gaps'],
    owedSince: number | undefined,
  ): void {
    const methods = type.members.filter(isMethod);
    const errorFor = ({ name, isOwed }: TypeFacts['gaps'][number]): number | undefined => {
      const lost = methods.find(
        (method) => method.name === name && this.damage.levelOf(method) >= REWRITTEN,
      );
      if (lost)
        return isOwed && owedSince === undefined ? undefined : this.damage.wounds.get(lost)!.error;
      return owedSince;
    };
    const count = this.additions.length;
    for (const gap of gaps) {
      const error = errorFor(gap);
      if (error !== undefined) this.add(type, error, gap.header);
    }
    if (owedSince === undefined || this.additions.length > count) return;
    const ownAbstract = methods.filter(
      (method) => method.modifiers.includes('abstract') && this.damage.levelOf(method) === 0,
    );
    for (const method of ownAbstract) this.damage.lose(method, owedSince);
    if (ownAbstract.length === 0)
      this.damage.wound(type, Math.min(this.damage.levelOf(type) + 1, REMOVED), owedSince);
  }

  private add(type: TypeDeclaration, error: number, header?: string): void {
    this.additions.push({ type, error, header });
  }

  private rewrite(ownClasses: Set<string>): boolean {
    const old = this.text;
    const { source, damage, additions, firstCalls } = this;
    const stubs = render({ stem: this.stem, damage, additions, firstCalls, ownClasses });
    this.edited = applyEdits<Stub>(
      this.surrender?.isTotal ? '' : source.text,
      this.surrender?.isTotal
        ? []
        : [...stubs, ...this.mended.filter((edit) => !stubs.some((stub) => swallows(stub, edit)))],
    );
    return this.text !== old;
  }
}

/** A class that is replaced whole needs no closing brace of ours. */
function swallows(stub: Stub, edit: Edit): boolean {
  return stub.replacesClass === true && stub.start < edit.start && edit.start <= stub.end;
}
