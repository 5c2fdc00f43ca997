import type { CompileError } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import { errorAt } from '../compile-errors';
import { placeFinder } from '../places';

const MAX_ERRORS = 10;
const UNDEFINED =
  /undefined (?:reference to [`‘'](.+)['’]|symbol: (.+))|^ {2}"_?(.+)", referenced from/;
const TWICE = /multiple definition of [`‘'](.+?)['’]|duplicate symbol:? '?_?([^'\n]+)/;

/** A linker's errors in a beginner's words. One that names no line is put on the entry's first. */
export function linkErrorsIn(output: string, entry: string, sources: SourceFile[]): CompileError[] {
  const findPlace = placeFinder(sources.map(({ path }) => path));
  const errors = new Map<string, CompileError>();
  for (const line of output.split('\n', 1000)) {
    const message = explain(line);
    if (!message || errors.has(message)) continue;
    const place = findPlace(line);
    const error = errorAt(place ?? { file: entry, line: 1 }, message, place ? sources : []);
    if (errors.set(message, error).size === MAX_ERRORS) break;
  }
  return [...errors.values()];
}

function explain(line: string): string | undefined {
  const nameIn = (pattern: RegExp): string | undefined =>
    pattern.exec(line)?.slice(1).find(Boolean);
  const [absent, twice] = [nameIn(UNDEFINED), nameIn(TWICE)];
  if (absent === 'main') return 'There is no main function, where a program starts.';
  if (absent)
    return `${absent} is used, but no file defines it. Check its spelling, and that its file was handed in.`;
  if (twice)
    return `${twice} is defined more than once. Define it in one source file, and only declare it in a header.`;
  if (line.includes('relocation truncated to fit'))
    return 'The global variables are too large to fit in a program. Look for a huge array.';
  return undefined;
}
