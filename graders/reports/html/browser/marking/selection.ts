// The chosen lines, and how the keys move them through a student's files.

import type { Place, WorkFile } from '../../../../model/marking';
import { type Address, move } from '../address';

/** A file, or a notebook's cell. */
export interface Block extends Pick<Place, 'file' | 'cell'> {
  /** Set where it is shown as numbered lines. Anything else is chosen whole. */
  text?: string;
}

/** `asText` shows Markdown as its lines. */
export function blocksOf(files: WorkFile[], asText: boolean): Block[] {
  return files.flatMap((work): Block[] => {
    const file = work.path;
    if (work.kind === 'text' || (work.kind === 'markdown' && asText))
      return [{ file, text: work.text }];
    if (work.kind !== 'notebook' || work.cells.length === 0) return [{ file }];
    return work.cells.map(({ kind, text }, index) => ({
      file,
      cell: index + 1,
      text: kind !== 'markdown' || asText ? text : undefined,
    }));
  });
}

/** Every place where the cursor can stand, in order. */
export function stopsOf(blocks: Block[]): Place[] {
  return blocks.flatMap(({ file, cell, text }) => {
    const lines = text?.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/);
    return lines?.map((_, index) => ({ file, cell, line: index + 1 })) ?? { file, cell };
  });
}

export function inBlock(place: Place | undefined, { file, cell }: Block): place is Place {
  return place?.file === file && place.cell === cell;
}

export function covers(place: Place | undefined, stop: Place): boolean {
  if (!inBlock(place, stop)) return false;
  const { line, endLine = line } = place;
  if (line === undefined || stop.line === undefined) return true;
  return line <= stop.line && stop.line <= endLine!;
}

/** The cursor and the chosen lines. There are none where the address names a place that the work lacks. */
export function selectionOf(address: Address, stops: Place[]): { cursor?: Place; place?: Place } {
  const find = (line: string | undefined): Place | undefined =>
    stops.find(
      (stop) =>
        stop.file === address.file &&
        `${stop.cell}` === `${address.cell}` &&
        `${stop.line}` === `${line}`,
    );
  const cursor = address.file === undefined ? undefined : find(address.line);
  const anchor = address.from === undefined ? undefined : find(address.from);
  if (!cursor?.line || !anchor?.line || anchor === cursor) return { cursor, place: cursor };
  const lines = [anchor.line, cursor.line];
  return { cursor, place: { ...cursor, line: Math.min(...lines), endLine: Math.max(...lines) } };
}

/** Moves the cursor. With `extending`, the lines from where it stood stay chosen, within one block. */
export function select(stop: Place | undefined, extending?: Address): void {
  const [file, cell, line] = [stop?.file, stop?.cell?.toString(), stop?.line?.toString()];
  if (!extending?.file) move({ file, cell, line, from: undefined });
  else if (file === extending.file && cell === extending.cell)
    move({ line, from: extending.from ?? extending.line });
}

/** The stop that an element of the files stands for. */
export function stopAt(element: Element, blocks: Block[]): Place | undefined {
  const block = blocks[Number(element.closest<HTMLElement>('[data-block]')?.dataset.block)];
  const line = Number(element.closest<HTMLElement>('[data-line]')?.dataset.line) || undefined;
  if (!block || (block.text !== undefined && !line)) return undefined;
  return { file: block.file, cell: block.cell, line };
}

/** Where the cursor starts: at the first stop that is in sight. */
export function firstInSight(blocks: Block[]): Place | undefined {
  const top = document.querySelector('.pane')!.getBoundingClientRect().top + 48;
  const element = [...document.querySelectorAll('.pane :is(.row, .drawn)')].find(
    (each) => each.getBoundingClientRect().bottom > top,
  );
  return element && stopAt(element, blocks);
}
