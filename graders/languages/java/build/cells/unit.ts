import { LINE_BREAK, type Token } from '../source/tokens';

/** Our own Java, or tokens of the cell. */
export type Piece = string | Token[];

/** A source file made around a snippet, in which each token stays on its line of the cell. */
export class Unit {
  readonly text: string;
  private readonly placed: { at: number; token: Token }[] = [];

  constructor(
    /** The qualified name of its class. */
    readonly path: string,
    pieces: Piece[],
  ) {
    let text = '';
    let line = 1;
    for (const piece of pieces) {
      if (typeof piece === 'string') {
        text += ` ${piece}`;
        continue;
      }
      for (const [index, token] of piece.entries()) {
        if (token.line > line) text += '\n'.repeat(token.line - line);
        else if (piece[index - 1]?.end !== token.start) text += ' ';
        this.placed.push({ at: text.length, token });
        text += token.text;
        line = Math.max(line, token.line) + (token.text.match(LINE_BREAK)?.length ?? 0);
      }
    }
    this.text = text;
  }

  /** The offset in the cell. What we wrote counts as the end of the token before it. */
  origin(offset: number): number {
    const before = this.placed.findLast(({ at }) => at <= offset);
    if (!before) return this.placed[0]?.token.start ?? 0;
    return Math.min(before.token.start + offset - before.at, before.token.end);
  }

  /** Whether the offset lies in the imports that every unit repeats. */
  isInHeader(offset: number): boolean {
    return offset < this.text.lastIndexOf('; ', this.placed[0]?.at);
  }
}
