import { printable } from '../printable';
import { widthOf, wrap } from './layout';

/** A string, or anything up to a place where every language lets a line end. */
const PIECE = /(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^,([])*(?:, ?|[([]|$)/g;
const CONTINUED = '    ';

/** Untrusted code as lines that fit. They are broken only inside brackets where possible, so that they still run. */
export function wrapCode(code: string, width: number): string[] {
  return code.split('\n').flatMap((statement) => {
    const lines = [''];
    for (const piece of printable(statement).match(PIECE) ?? []) {
      const line = lines.at(-1) as string;
      if (line.trim() !== '' && piece !== '' && widthOf((line + piece).trimEnd()) > width)
        lines.push(CONTINUED + piece);
      else lines[lines.length - 1] = line + piece;
    }
    return lines.flatMap((line) => wrap(line.trimEnd(), width));
  });
}
