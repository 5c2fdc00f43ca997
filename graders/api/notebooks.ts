// The notebook format as the API shows it: `layout` is opaque, so that it is free to change.

import type { RunnableCell } from '../model/notebook';
import * as format from '../notebook/format';

/** A `.kata.md` file. */
export interface Notebook {
  cells: Cell[];
  /** How it was written. It is JSON, to be handed back untouched to the same version of Katabook. */
  layout?: unknown;
}

/** Text uses LF between lines, and none after the last. */
export type Cell = ProseCell | CodeCell;

/** The Markdown between two code cells. */
export interface ProseCell {
  kind: 'prose';
  text: string;
  /** Opaque, as `Notebook.layout` is. A new cell has none. */
  layout?: unknown;
}

/** A fence marked `kata`, with its golden. */
export interface CodeCell extends RunnableCell {
  kind: 'code';
  /** Opaque, as `Notebook.layout` is. A new cell has none. */
  layout?: unknown;
}

/** Parses a `.kata.md` file. It never fails, since any Markdown is a valid notebook. */
export function parseNotebook(markdown: string): Notebook {
  return format.parseNotebook(markdown);
}

/** Changes only the bytes of cells that were edited, moved, added or removed. */
export function serializeNotebook(notebook: Notebook): string {
  return format.serializeNotebook(notebook as format.Notebook);
}

/** The cell with an outcome's `output` as its golden, or with none. */
export function withGolden(cell: CodeCell, output: string | undefined): CodeCell {
  return format.withGolden(cell as format.CodeCell, output);
}
