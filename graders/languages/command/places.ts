import type { Frame } from '../../model/result';
import { sourceAt } from './program';

/** `main.c:3:9`, `main.pas(3,9)`, `main.pl line 3` and `"main.ml", line 3`. */
const AFTER_NAME = String.raw`(?::|\(|"?,? (?:on )?line |: line )(\d{1,7})(?:[:,](\d{1,5}))?`;
const LONGEST_LINE = 2000;

/** Finds, in a line that a compiler or a runtime printed, the first place in one of the sources. */
export function placeFinder(
  paths: string[],
): (line: string) => (Frame & { end: number }) | undefined {
  const names = paths.map((path) => path.replace(/^.*\//, '').replace(/[^\w]/g, '\\$&'));
  const pattern = new RegExp(
    String.raw`(?<![^\s"'(\[])((?:[^\s"'(\[]*/)?(?:${names.join('|')}))${AFTER_NAME}`,
  );
  return (line) => {
    const match = pattern.exec(line.slice(0, LONGEST_LINE));
    if (!match) return undefined;
    const [whole, named = '', lineNumber, column] = match;
    const end = match.index + whole.length;
    // The pattern does not reach back past a space in a folder's name.
    const file =
      sourceAt(named, paths) ??
      paths.find((path) => path.includes(' ') && line.slice(0, end).includes(`${path}:`));
    if (!file) return undefined;
    return { file, line: Number(lineNumber), ...(column && { column: Number(column) }), end };
  };
}
