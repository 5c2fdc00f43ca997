// A Jupyter notebook as source code: see model/cells.ts.

import type { Language } from '../languages/language';
import { type Cell, type CellKind, cellsOf, isLocked, joinCells } from '../model/cells';
import { type Decoded, decodeText } from '../system/decode';
import { type IpynbCell, parseIpynb, withoutOutputs, writeIpynb } from '../system/ipynb';

const PASTED_PICTURE = /data:[\w/+.-]+;base64,[\w+/=]+/g;

export function decodeNotebook(bytes: Uint8Array, language: Language): Decoded {
  const notebook = parseIpynb(bytes);
  if (!notebook) {
    const { text } = decodeText(bytes);
    // A mutant of a reference is in this form already.
    if (cellsOf(text).length > 0) return { text };
    const problem =
      'cannot be read as a Jupyter notebook: it is cut short, damaged or in another format. Open it in Jupyter, and save it again.';
    return { text: '', problem };
  }
  const kernel = notebook.metadata.kernelspec?.language || language.id;
  if (!kernel.toLowerCase().includes(language.id))
    return { text: '', problem: `is not a notebook in ${language.name}. Check its kernel.` };

  const cells = notebook.cells.flatMap((cell, index): Cell[] => {
    const kind = kindOf(cell);
    const lines =
      kind === 'text'
        ? prose(cell).replace(/^/gm, '# ').replaceAll('\0', '')
        : (language.plainCell?.(cell.source) ?? cell.source);
    const id = cell.metadata.nbgrader?.grade_id;
    // Otter runs these checks after the cell, where the notebook shows none.
    const checks = (cell.metadata.otter?.tests ?? []).map(
      (name) => `__import__("otter").Notebook().check(${JSON.stringify(name)})`,
    );
    return [
      { number: index + 1, kind, id, lines: lines.split('\n') },
      ...(checks.length > 0 ? [{ number: 0, kind: 'code' as const, lines: checks }] : []),
    ];
  });
  return { text: joinCells(cells) };
}

function kindOf({ cell_type: type, metadata: { nbgrader, otter, tags } }: IpynbCell): CellKind {
  if (type !== 'code' || otter?.ignore || tags?.includes('otter_ignore')) return 'text';
  if (!nbgrader?.grade_id || nbgrader.solution) return 'code';
  if (nbgrader.grade) return 'test';
  return nbgrader.locked ? 'locked' : 'code';
}

function prose({ source }: IpynbCell): string {
  return source.replace(PASTED_PICTURE, 'data:');
}

/** What grading needs of a notebook: no outputs, and no pictures. One that cannot be read stays as it is. */
export function slimNotebook(bytes: Uint8Array): Uint8Array {
  const notebook = parseIpynb(bytes);
  if (!notebook) return bytes;
  const cells = notebook.cells.map((cell) =>
    cell.cell_type === 'code' ? cell : { ...cell, source: prose(cell), attachments: undefined },
  );
  return writeIpynb(withoutOutputs({ ...notebook, cells }));
}

/** The notebook with the starter's read-only cells as they were handed out, also those that it lacks. */
export function restoreLockedCells(text: string, starter: string): string {
  const given = cellsOf(starter).filter(({ id }) => id !== undefined);
  const cells: Cell[] = cellsOf(text);
  if (cells.length === 0) return text;
  // Only the starter says which cells are the instructor's.
  for (const cell of cells.filter(isLocked)) cell.kind = 'code';
  if (!given.some(isLocked)) return joinCells(cells);

  // Of copies the last counts, as in nbgrader. Some editors drop the ids, and then the text tells.
  const own = new Map<Cell, Cell>();
  for (const cell of given) {
    const isSame = (one: Cell): boolean =>
      !one.id && codeOf(one) === codeOf(cell) && ![...own.values()].includes(one);
    const found =
      cells.findLast(({ id }) => id === cell.id) ??
      (codeOf(cell) === '' ? undefined : cells.find(isSame));
    if (found) own.set(cell, found);
  }
  for (const cell of cells) cell.id = undefined;
  const placesOf = (some: Cell[]): number[] =>
    some.flatMap((one) => (own.has(one) ? cells.indexOf(own.get(one) as Cell) : []));

  for (const [index, cell] of given.entries()) {
    if (!isLocked(cell)) continue;
    if (!own.has(cell)) {
      const after = Math.max(-1, ...placesOf(given.slice(0, index))) + 1;
      const later = placesOf(given.slice(index + 1)).filter((place) => place >= after);
      // A test goes as late as it can, behind the cells that the student added to the answer.
      const place = cell.kind === 'test' ? Math.min(cells.length, ...later) : after;
      own.set(cell, { ...cell, number: 0 });
      cells.splice(place, 0, own.get(cell) as Cell);
    }
    Object.assign(own.get(cell) as Cell, { kind: cell.kind, id: cell.id, lines: cell.lines });
  }
  return joinCells(cells);
}

function codeOf({ lines }: Cell): string {
  return lines.join('\n').trim();
}
