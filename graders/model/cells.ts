// A Jupyter notebook is graded as one text of plain code, in which a comment starts each cell. So
// whatever reads source code reads a notebook too. languages/python/agent/jupyter_compiler.py reads
// the same comments.

import type { Frame } from './result';

/** `text` is prose, kept as comments. `locked` and `test` are nbgrader's read-only cells. */
export type CellKind = 'code' | 'text' | 'locked' | 'test';

export interface Cell {
  /** Its place among all the notebook's cells, from 1. It is 0 for one that was put in for grading. */
  number: number;
  kind: CellKind;
  /** nbgrader's `grade_id`. */
  id?: string;
  lines: string[];
}

const HEADING = /^# %% \[cell (\d+), (code|text|locked|test)\](?: (.+))?$/;

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function isLocked({ kind }: Cell): boolean {
  return kind === 'locked' || kind === 'test';
}

export function joinCells(cells: Cell[]): string {
  const lines = cells.flatMap(({ number, kind, id, lines }) => [
    `# %% [cell ${number}, ${kind}]${id ? ` ${id.replace(/\s/g, ' ')}` : ''}`,
    ...lines.map((line) => (HEADING.test(line) ? `#${line}` : line)),
  ]);
  return lines.map((line) => `${line}\n`).join('');
}

/** Each with the line of its heading. There are none in a text that was not made from a notebook. */
export function cellsOf(text: string): (Cell & { heading: number })[] {
  if (!HEADING.test(text.split('\n', 1)[0] as string)) return [];
  const cells: (Cell & { heading: number })[] = [];
  for (const [index, line] of text.replace(/\n$/, '').split('\n').entries()) {
    const [, number, kind, id] = HEADING.exec(line) ?? [];
    if (number === undefined) cells.at(-1)?.lines.push(line);
    else cells.push({ number: +number, kind: kind as CellKind, id, lines: [], heading: index + 1 });
  }
  return cells;
}

/** A line of a text, as its writer knows it. Undefined in a cell that they do not have. */
export function placeIn(text: string, line: number): Pick<Frame, 'cell' | 'line'> | undefined {
  const cell = cellsOf(text).findLast(({ heading }) => heading <= line);
  if (!cell) return { line };
  return cell.number === 0
    ? undefined
    : { cell: cell.number, line: Math.max(1, line - cell.heading) };
}

/** `Rook.java:23`, or `survey.ipynb, cell 7, line 2`. */
export function describePlace({ file, cell, line }: Frame): string {
  return cell === undefined ? `${file}:${line}` : `${file}, cell ${cell}, line ${line}`;
}

/** As `describePlace`, for a line of the file's text. */
export function describeLine(file: string, text: string, line: number): string {
  const place = placeIn(text, line);
  return place ? describePlace({ file, ...place }) : file;
}

/** Empties the cells that hold these lines. Every other line keeps its number. */
export function withoutCellsAt(text: string, lines: number[]): string {
  return joinCells(
    cellsOf(text).map((cell) =>
      lines.some((line) => line >= cell.heading && line <= cell.heading + cell.lines.length)
        ? { ...cell, lines: cell.lines.map(() => '') }
        : cell,
    ),
  );
}
