import { posix } from 'node:path';
import type { LanguageSetup, TextFile } from '../model/exercise';
import type { LineRange } from './tree';

/** Where the cases only start programs, only another of the files can import one. */
export function mayBeImported(
  path: string,
  sources: TextFile[],
  { programs }: LanguageSetup,
): boolean {
  const { name, dir } = posix.parse(path);
  const called = /^(__init__|index)$/.test(name) ? posix.basename(dir) : name;
  return !programs || sources.some((other) => other.path !== path && other.text.includes(called));
}

/** Tells a student which of a file's statements were taken for its main program. */
export function describeLeftOut(shownAs: string, statements: LineRange[]): string {
  const runs: LineRange[] = [];
  for (const { line, endLine } of statements) {
    const last = runs.at(-1);
    if (last && line <= last.endLine + 1) last.endLine = endLine;
    else runs.push({ line, endLine });
  }
  const lines = runs.map(({ line, endLine }) => (line === endLine ? line : `${line}-${endLine}`));
  const noun = lines.length === 1 && typeof lines[0] === 'number' ? 'line' : 'lines';
  return `The code at ${noun} ${lines.join(', ')} of ${shownAs} runs only when that file is the main program, not when it is imported.`;
}
