// What is kept of one student's code for comparing: Dolos's winnowed hashes of runs of tokens.

import { type Token, tokensOf } from '../analysis/tokens';
import { KNOWN_LANGUAGES } from '../languages';
import type { ShownSource } from '../model/class';
import type { TextFile } from '../model/exercise';

/** A fingerprint covers this many tokens: about two lines. */
export const KGRAM = 14;
/** The winnowing window: any 17 matching tokens share a fingerprint. */
const WINDOW = 4;
/** How far back a name's last use is looked for. */
const NAME_LOOKBACK = 10;

/** Tokens are numbered across the files in order. */
export interface Fingerprints {
  /** `end` is past the file's last token. */
  files: { file: string; end: number }[];
  /** For each token, its line, or 0 where that line is the starter's. */
  lines: Uint32Array;
  hashes: Uint32Array;
  /** For each hash, the first token of its run. */
  starts: Uint32Array;
}

export async function fingerprint(
  language: string,
  sources: ShownSource[],
  starter: TextFile[],
): Promise<Fingerprints> {
  const { WinnowFilter } = require('@dodona/dolos-core') as typeof import('@dodona/dolos-core');
  const filter = new WinnowFilter(KGRAM, WINDOW);
  const grammar = KNOWN_LANGUAGES.find(({ id }) => id === language)?.grammar;
  const given = new Set(starter.flatMap(({ text }) => squeezedLines(text)));
  const files: Fingerprints['files'] = [];
  const [lines, hashes, starts]: [number[], number[], number[]] = [[], [], []];
  for (const { file, text } of sources) {
    const tokens = await tokensOf(grammar, text);
    for (const { hash, start } of filter.fingerprints(anonymous(tokens))) {
      hashes.push(hash);
      starts.push(lines.length + start);
    }
    const isGiven = squeezedLines(text).map((line) => given.has(line));
    for (const { line } of tokens) lines.push(isGiven[line - 1] ? 0 : line);
    files.push({ file, end: lines.length });
  }
  return {
    files,
    lines: Uint32Array.from(lines),
    hashes: Uint32Array.from(hashes),
    starts: Uint32Array.from(starts),
  };
}

function squeezedLines(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => line.replace(/\s+/g, ''));
}

/** Replaces each name by the distance to its last use, so that renaming changes nothing. */
function anonymous(tokens: Token[]): string[] {
  const lastUse = new Map<string, number>();
  return tokens.map(({ text, isName }, index) => {
    if (!isName) return text;
    const distance = index - (lastUse.get(text) ?? -Infinity);
    lastUse.set(text, index);
    return distance <= NAME_LOOKBACK ? `name ${distance}` : 'name';
  });
}
