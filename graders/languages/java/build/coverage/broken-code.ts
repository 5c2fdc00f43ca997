// Code that does not compile has no tree, yet leaving it out would flatter the coverage. So its
// methods, and the lines that seem to start a statement, count as never reached.

import { REWRITTEN, type Part } from '../repair/replacements';
import type { BrokenFile } from '../repair/broken-file';
import { isMethod } from '../source/structure';
import type { Token } from '../source/tokens';
import type { Site } from './site';

const NO_STATEMENT =
  /^(else|catch|finally|case|default|public|private|protected|class|import|package)$/;

/** With offsets into the text as it was before any repair. */
export function sitesOfBrokenCode({ replacements }: BrokenFile): Site[] {
  const lost = [...replacements.byPart].flatMap(([part, { level }]) =>
    part.kind === 'type' && level < REWRITTEN ? [] : membersOf(part),
  );
  return [...new Set(lost)].flatMap((part) => {
    if (!isMethod(part)) {
      return part.kind === 'field'
        ? statementsIn(part.initializer.slice(1)).slice(0, 1)
        : statementsIn(part.tokens.filter(({ text }) => text !== 'static'));
    }
    if (!part.body.some(({ text }) => text === '{')) return [];
    return [site('function', part.tokens, part.name), ...statementsIn(part.body)];
  });
}

function membersOf(part: Part): Part[] {
  if (part.kind === 'directive') return [];
  return part.kind === 'type' ? part.members.flatMap(membersOf) : [part];
}

function statementsIn(tokens: Token[]): Site[] {
  const lines = new Map<number, Token[]>();
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1];
    const mayStart =
      !before ||
      (token.kind === 'word' &&
        (/^[{};]$/.test(before.text) ||
          (token.startsLine && (before.kind !== 'symbol' || /^[):]$/.test(before.text)))));
    if (lines.has(token.line)) lines.get(token.line)!.push(token);
    else if (mayStart && token.text !== '{' && !NO_STATEMENT.test(token.text))
      lines.set(token.line, [token]);
  }
  return [...lines.values()].map((line) => site('statement', line));
}

function site(kind: Site['kind'], tokens: Token[], name = ''): Site {
  return { kind, name, start: tokens[0]!.start, end: tokens.at(-1)!.end, arms: [], insertions: [] };
}
