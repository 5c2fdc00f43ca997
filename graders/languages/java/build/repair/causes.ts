import type { Problem } from '../compiler-process';
import { covers, wordsOf } from '../source/tokens';
import { lostIn } from './losses';
import type { BrokenFile, ErrorPlace } from './broken-file';

/** javac looks for these only in a class that is otherwise right, so they may surface late. */
const FOUND_LATE =
  /^(missing\.ret|var\.|unreachable|unreported|initializer\.must|final\.param|not\.exhaustive|limit\.)/;

/** Tells the student's own errors from those that a repair caused, as of the start of a round. */
export class Causes {
  private readonly lost = new Map<string, number>();
  /** The words of unparsed text, which may have declared any of them. */
  private readonly unread = new Map<string, number>();

  /** @param isLate Whether the compiler has already reported on the meaning of the code once. */
  constructor(
    brokenFiles: BrokenFile[],
    private readonly isLate: boolean,
  ) {
    const replaced = brokenFiles.flatMap(({ replacements }) => [...replacements.byPart]);
    for (const [part, { error }] of replaced) {
      if (part.kind === 'unparsed')
        for (const word of wordsOf(part.tokens)) this.unread.set(word, error);
    }
    for (const { owner, member, error } of brokenFiles.flatMap(lostIn)) {
      const className = owner.split('.').at(-1)!;
      // Many messages name the class that they are in, and a constructor keeps a stub anyway.
      if (member !== className && !this.lost.has(member ?? className))
        this.lost.set(member ?? className, error);
    }
  }

  /** The earlier error that explains this one, if any does. */
  causeOf({ code, message }: Problem, place: ErrorPlace, broken: BrokenFile): number | undefined {
    if (place.stubFor !== undefined) return place.stubFor;
    if (code === 'lost.field') return this.lost.get(message);

    const imports = lostImports(broken);
    const lostAmong = (names: string[]): number | undefined =>
      names
        .map((name) => imports.get(name) ?? this.lost.get(name))
        .find((error) => error !== undefined);
    const { part, offset } = place;
    const owner = part?.kind === 'directive' || part?.kind === 'type' ? undefined : part?.owner;
    const withItsClass = owner && broken.replacements.byPart.get(owner)?.error;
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
    // The compiler accepted this code in an earlier round, so a repair caused the error.
    return onItsLine ?? lostAmong(wordsOf(tokens)) ?? [...this.lost.values()][0];
  }
}

function lostImports({ replacements }: BrokenFile): Map<string, number> {
  const imports = new Map<string, number>();
  for (const [part, { error }] of replacements.byPart) {
    if (part.kind === 'directive') imports.set(part.name.split('.').at(-1)!, error);
  }
  return imports;
}

/** The name that javac cannot find, or nothing. */
export function unknownName(message: string): string {
  return /symbol: +\w+ ([^\s(]+)/.exec(message)?.[1] ?? '';
}
