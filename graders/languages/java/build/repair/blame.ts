import type { Problem } from '../compiler-process';
import { covers, wordsOf } from '../source/tokens';
import { lostIn } from './losses';
import type { Patient, Site } from './patient';

/** javac looks for these only in a class that is otherwise right, so they may surface late. */
const FOUND_LATE =
  /^(missing\.ret|var\.|unreachable|unreported|initializer\.must|final\.param|not\.exhaustive|limit\.)/;

/** Tells the student's own errors from those that a repair caused, as of the start of a round. */
export class Blame {
  private readonly lost = new Map<string, number>();
  /** The words of text that was past reading, any of which it may have declared. */
  private readonly unread = new Map<string, number>();

  /** @param isLate Whether the compiler has already reported on the meaning of the code once. */
  constructor(
    patients: Patient[],
    private readonly isLate: boolean,
  ) {
    for (const [part, { error }] of patients.flatMap(({ damage }) => [...damage.wounds])) {
      if (part.kind === 'junk')
        for (const word of wordsOf(part.tokens)) this.unread.set(word, error);
    }
    for (const { owner, member, error } of patients.flatMap(lostIn)) {
      const className = owner.split('.').at(-1)!;
      // Many messages name the class that they are in, and a constructor keeps a stub anyway.
      if (member !== className && !this.lost.has(member ?? className))
        this.lost.set(member ?? className, error);
    }
  }

  /** The earlier error that explains this one, if any does. */
  causeOf({ code, message }: Problem, site: Site, patient: Patient): number | undefined {
    if (site.stubFor !== undefined) return site.stubFor;
    if (code === 'lost.field') return this.lost.get(message);

    const imports = lostImports(patient);
    const lostAmong = (names: string[]): number | undefined =>
      names
        .map((name) => imports.get(name) ?? this.lost.get(name))
        .find((error) => error !== undefined);
    const { part, offset } = site;
    const owner = part?.kind === 'directive' || part?.kind === 'type' ? undefined : part?.owner;
    const withItsClass = owner && patient.damage.wounds.get(owner)?.error;
    const named = lostAmong(message.match(/[\p{L}\p{N}_$]+/gu) ?? []);
    const isUnknownName = code.startsWith('cant.resolve') || code === 'doesnt.exist';
    const explained =
      withItsClass ??
      named ??
      (isUnknownName ? (this.unread.get(unknownName(message)) ?? imports.get('*')) : undefined);
    if (explained !== undefined || FOUND_LATE.test(code)) return explained;

    const tokens = (part?.kind === 'type' ? part.header : part?.tokens) ?? [];
    const line = tokens.find((token) => covers([token], offset))?.line;
    const onItsLine = lostAmong(wordsOf(tokens.filter((token) => token.line === line)));
    if (!this.isLate) return onItsLine;
    // The compiler did not mind this code before, so some repair is behind it.
    return onItsLine ?? lostAmong(wordsOf(tokens)) ?? [...this.lost.values()][0];
  }
}

function lostImports({ damage }: Patient): Map<string, number> {
  const imports = new Map<string, number>();
  for (const [part, { error }] of damage.wounds) {
    if (part.kind === 'directive') imports.set(part.name.split('.').at(-1)!, error);
  }
  return imports;
}

function unknownName(message: string): string {
  return /symbol: +\w+ ([^\s(]+)/.exec(message)?.[1] ?? '';
}
