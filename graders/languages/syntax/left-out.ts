import type { LineRange } from './tree';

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
