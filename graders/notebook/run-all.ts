import type { CellRun, Kernel, RunOptions } from '../model/notebook';
import { codeCells, type CodeCell, type Notebook } from './format';

export interface RunAllOptions extends RunOptions {
  beforeCell?(place: Omit<CellRun, 'outcome'>, cell: CodeCell): void;
  afterCell?(run: CellRun): void;
}

/** Runs every cell in order, even after a failure. */
export async function runAll(
  kernel: Kernel,
  notebook: Notebook,
  options: RunAllOptions = {},
): Promise<CellRun[]> {
  const runs: CellRun[] = [];
  for (const cell of codeCells(notebook)) {
    const place = { number: runs.length + 1, fileLine: cell.layout?.line ?? 1, fence: cell.fence };
    options.beforeCell?.(place, cell);
    const run = { ...place, outcome: await kernel.run(cell, options) };
    options.afterCell?.(run);
    runs.push(run);
  }
  return runs;
}
