// Where lines of one submission are in a later one.

import { posix } from 'node:path';
import { diffArrays } from 'diff';
import { isNotebook } from '../model/cells';
import type { BinaryFile } from '../model/exercise';
import type { Place } from '../model/place';
import { decodeLines } from '../system/decode';
import { parseIpynb } from '../system/ipynb';

/** Past this many differing lines, a file counts as written anew. */
const MOST_EDITS = 2000;

export interface Line {
  cell?: number;
  line: number;
  text: string;
}

const linesByFile = new WeakMap<BinaryFile, Line[]>();

/** A notebook has those of its cells. A file that is no text has none. */
export function linesOf(file: BinaryFile): Line[] {
  const split = (text: string, cell?: number): Line[] =>
    text.split('\n').map((text, index) => ({ cell, line: index + 1, text }));
  let lines = linesByFile.get(file);
  if (!lines) {
    const cells = isNotebook(file.path) ? parseIpynb(file.bytes)?.cells : undefined;
    const text = cells ? '' : decodeLines(file.bytes);
    const isText = !text.includes('\0') && !text.startsWith('%PDF-');
    lines = cells?.flatMap(({ source }, index) => split(source, index + 1));
    linesByFile.set(file, (lines ??= isText ? split(text) : []));
  }
  return lines;
}

/** The file with that path, or else the only one of that name. */
export function fileCalled(path: string, files: BinaryFile[]): BinaryFile | undefined {
  const alike = files.filter((file) => posix.basename(file.path) === posix.basename(path));
  return alike.length === 1 ? alike[0] : alike.find((file) => file.path === path);
}

export function linesAt({ cell, line, endLine = line }: Place, file: BinaryFile): Line[] {
  return linesOf(file).filter(
    (each) => each.cell === cell && (!line || (each.line >= line && each.line <= endLine!)),
  );
}

/** Whether the file has all the lines of the place. */
export function isIn(place: Place, file: BinaryFile): boolean {
  const { cell, line, endLine = line } = place;
  const lines = linesAt(place, file);
  if (!line) return !cell || lines.length > 0;
  return lines[0]?.line === line && lines.at(-1)!.line === endLine;
}

/** Two versions of one student's work. Indentation and blank lines are no change. */
export class Resubmission {
  private readonly pairs = new Map<BinaryFile, Map<Line, Line>>();

  constructor(
    private readonly before: BinaryFile[],
    private readonly after: BinaryFile[],
  ) {}

  /** Undefined where what stood there has changed, or is gone. */
  follow(place: Place): Place | undefined {
    const old = fileCalled(place.file, this.before);
    if (!old) return undefined;
    const file = fileCalled(old.path, this.after);
    if (!place.line && !place.cell)
      return file && Buffer.compare(file.bytes, old.bytes) === 0 ? { file: file.path } : undefined;

    const wanted = filled(linesAt(place, old));
    if (wanted.length === 0) return this.followBlank(place, old);
    const placeOf = ({ path }: BinaryFile, { cell, line }: Line, last: Line): Place => ({
      file: path,
      ...(cell && { cell }),
      ...(place.line && { line }),
      ...(place.line && last.line > line && { endLine: last.line }),
    });
    const first = file && this.pairsOf(old, file).get(wanted[0]!);
    const found = this.after.flatMap((each) =>
      runsOf(wanted, each).map(([start, end]) => ({ each, start, end })),
    );
    // A diff shows moved code as removed, so code that stands only once on both sides is taken too.
    const isUnique =
      found.length === 1 && this.before.flatMap((each) => runsOf(wanted, each)).length === 1;
    const run = isUnique ? found[0] : found.find(({ start }) => start === first);
    return run && placeOf(run.each, run.start, run.end);
  }

  /** The new and changed lines of a file of the later work. */
  changesIn(file: BinaryFile): Place[] {
    const old = fileCalled(file.path, this.before);
    if (old && Buffer.compare(file.bytes, old.bytes) === 0) return [];
    if (!old || linesOf(file).length === 0) return [{ file: file.path }];
    const kept = new Set(this.pairsOf(old, file).values());
    const changes: Place[] = [];
    for (const { cell, line } of filled(linesOf(file)).filter((each) => !kept.has(each))) {
      const last = changes.at(-1);
      if (last && last.cell === cell && (last.endLine ?? last.line) === line - 1)
        last.endLine = line;
      else changes.push({ file: file.path, ...(cell && { cell }), line });
    }
    return changes;
  }

  /** Blank lines keep their distance from the line above them. */
  private followBlank({ file, cell, line = 0 }: Place, old: BinaryFile): Place | undefined {
    const above = filled(linesOf(old)).findLast((each) => each.cell === cell && each.line < line);
    const moved = above && this.follow({ file, cell, line: above.line });
    const place = moved && { ...moved, line: moved.line! + line - above.line };
    const [there] = place ? linesAt(place, fileCalled(place.file, this.after)!) : [];
    return there && keyOf(there) === '' ? place : undefined;
  }

  private pairsOf(old: BinaryFile, file: BinaryFile): Map<Line, Line> {
    if (!this.pairs.has(old)) {
      const [before, after] = [filled(linesOf(old)), filled(linesOf(file))];
      this.pairs.set(old, pairUp(before, after, keyOf));
    }
    return this.pairs.get(old)!;
  }
}

/** Each item of one list with its counterpart in the other, by a diff of their keys. */
export function pairUp<Item>(
  one: Item[],
  other: Item[],
  key: (item: Item) => string,
): Map<Item, Item> {
  const changes = diffArrays(one.map(key), other.map(key), { maxEditLength: MOST_EDITS }) ?? [];
  const pairs = new Map<Item, Item>();
  let [left, right] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.set(one[left + step]!, other[right + step]!);
    if (!added) left += count;
    if (!removed) right += count;
  }
  return pairs;
}

/** The first and last line of each place in a file that reads as `wanted` does. */
function runsOf(wanted: Line[], file: BinaryFile): [Line, Line][] {
  const lines = filled(linesOf(file));
  const keys = wanted.map(keyOf);
  return lines.flatMap((start, index): [Line, Line][] => {
    const fits = (key: string, step: number): boolean => {
      const line = lines[index + step];
      return line !== undefined && line.cell === start.cell && keyOf(line) === key;
    };
    return keys.every(fits) ? [[start, lines[index + keys.length - 1]!]] : [];
  });
}

function keyOf({ text }: Line): string {
  return text.trim();
}

function filled(lines: Line[]): Line[] {
  return lines.filter((line) => keyOf(line) !== '');
}
