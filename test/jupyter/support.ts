import { dedent } from '../support/files';

export interface Cell {
  cell_type: string;
  source: string;
  metadata: { nbgrader?: Record<string, string | number | boolean> };
  [key: string]: unknown;
}

const cellOf = (type: string, source: string, more = {}): Cell => ({
  cell_type: type,
  metadata: {},
  source: dedent(source).replace(/\n$/, ''),
  ...more,
});

export const code = (source: string, more = {}) =>
  cellOf('code', source, { execution_count: null, outputs: [], ...more });
export const markdown = (source: string) => cellOf('markdown', source);
export const raw = (source: string) => cellOf('raw', source);

/** A code cell that was saved with this result. */
export const withResult = (source: string, result: string) =>
  code(source, {
    execution_count: 1,
    outputs: [
      {
        output_type: 'execute_result',
        execution_count: 1,
        metadata: {},
        data: { 'text/plain': [result] },
      },
    ],
  });

/** A text stands for a code cell. */
export function notebook(...cells: (Cell | string)[]): Buffer {
  const kernelspec = { name: 'python3', display_name: 'Python 3', language: 'python' };
  const all = cells.map((cell) => (typeof cell === 'string' ? code(cell) : cell));
  return Buffer.from(
    JSON.stringify({ cells: all, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 4 }),
  );
}

/** The notebook after a student's changes to its cells. */
export function edited(bytes: Uint8Array, change: (cells: Cell[]) => Cell[]): Buffer {
  const parsed = JSON.parse(Buffer.from(bytes).toString());
  const cells = parsed.cells.map((cell) => ({ ...cell, source: [cell.source].flat().join('') }));
  return Buffer.from(JSON.stringify({ ...parsed, cells: change(cells) }));
}

export const scoresOf = (result): Record<string, number> =>
  Object.fromEntries(result.cases.map(({ name, score }) => [name, score]));
