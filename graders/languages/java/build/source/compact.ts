// A compact source file has methods and fields with no class around them. The language defines it
// as a final class, named after the file, that imports java.base. Once that is written out, repair,
// rules and coverage treat it as any other class.

import { posix } from 'node:path';
import type { TextFile } from '../../../../model/exercise';
import { insert, type Edit } from './edits';
import { Lookahead } from './lookahead';
import { tokenize } from './tokens';

export const COMPACT_FILES_SINCE = 25;

export interface CompactFile {
  /** They declare the class, and move no line. */
  edits: Edit[];
  hasMain: boolean;
}

/** Undefined for an ordinary file, also one where a wrong brace leaves methods outside their class. */
export function readCompact({ path, text }: TextFile): CompactFile | undefined {
  const { name } = posix.parse(path);
  if (!/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name)) return undefined;
  const tokens = tokenize(text);
  const look = new Lookahead(tokens);
  const isMain = (at: number): boolean =>
    look.text(at) === 'void' && look.text(at + 1) === 'main' && look.text(at + 2) === '(';
  let [depth, firstMember] = [0, 0];
  let hasExtraBrace = false;
  let firstType: number | undefined;
  let firstMethod: number | undefined;
  for (const [at, token] of tokens.entries()) {
    if (depth === 0 && (token.startsLine || /^[;}]$/.test(look.text(at - 1)))) {
      const typeName = look.typeNameAt(at);
      if (typeName !== undefined && look.text(typeName) === name) return undefined;
      if (typeName !== undefined) firstType ??= at;
      else if (look.startsMethod(at)) firstMethod ??= at;
      else if (/^(import|package)$/.test(token.text) && (firstType ?? firstMethod) === undefined)
        firstMember = look.skipDirective(at);
    }
    depth += Number(token.text === '{') - Number(token.text === '}');
    hasExtraBrace ||= depth < 0;
  }
  // A nested class or an initializer that is never closed hides the methods, but not the layout.
  if (depth > 0 && firstMethod === undefined) {
    const main = tokens.findIndex(
      ({ startsLine, indent }, at) => startsLine && indent === 0 && isMain(at),
    );
    if (main >= 0) firstMethod = main;
  }
  if (firstMethod === undefined) return undefined;

  const hasMain = tokens.some((_, at) => isMain(at));
  const method = tokens[firstMethod]!;
  // An indented method that is followed by an extra brace has lost its class's header or brace.
  if (hasExtraBrace && method.indent > tokens[0]!.indent) return undefined;
  if (!hasMain && firstType !== undefined && firstType < firstMethod) return undefined;
  const start = tokens[Math.min(firstMember, firstMethod)]!.start;
  return {
    edits: [
      insert(start, `import module java.base; final class ${name} { `),
      insert(tokens.at(-1)!.end, '}'),
    ],
    hasMain,
  };
}
