// Takes out of a notebook what Otter Assign keeps from students.

import type { IpynbCell } from '../../../system/ipynb';
import { indentOf, replacePassages } from '../notebooks';

export const SOLUTION_TAG = 'otter_assign_solution_cell';

const SOLUTION: [RegExp, RegExp] = [/^\s*# BEGIN SOLUTION/, /# END SOLUTION\s*$/];
const IGNORED: [RegExp, RegExp] = [/^\s*#\s*BEGIN\s*IGNORE/i, /# END IGNORE\s*$/];
const DROPPED = /# (SOLUTION NO PROMPT|BEGIN PROMPT|END PROMPT|SEED)\s*$/;
const ANSWER = /# ?SOLUTION/;
/** Up to the `=` of an assignment to names, attributes or items. */
const TARGET = /^\s*[\w.]+(\[[^=]*\])?(\s*,\s*[\w.]+(\[[^=]*\])?)*\s*=(?!=)/;

type Refuse = (reason: string) => never;

export function hasSolution({ source, metadata }: IpynbCell): boolean {
  return /# ?(BEGIN )?SOLUTION/.test(source) || !!metadata.tags?.includes(SOLUTION_TAG);
}

/** Without the lines that are only for the notebook's author. */
export function withoutIgnored(cell: IpynbCell, refuse: Refuse): IpynbCell {
  const lines = replacePassages(cell.source, IGNORED, () => [], refuse).split('\n');
  return { ...cell, source: lines.filter((line) => !/# IGNORE\s*$/.test(line)).join('\n') };
}

/** The cell as students get it, if they do. */
export function withoutSolution(cell: IpynbCell, refuse: Refuse): IpynbCell[] {
  const { tags = [] } = cell.metadata;
  const kept = tags.filter((tag) => tag !== SOLUTION_TAG);
  const metadata = { ...cell.metadata, tags: kept.length > 0 ? kept : undefined };
  if (cell.cell_type !== 'code')
    return kept.length < tags.length && !tags.includes('otter_include')
      ? []
      : [{ ...cell, metadata }];

  const prompt = (first: string): string[] =>
    first.includes('NO PROMPT') ? [] : [`${indentOf(first)}...`];
  const lines = replacePassages(cell.source, SOLUTION, prompt, refuse)
    .split('\n')
    .filter((line) => !DROPPED.test(line))
    .map((line) => {
      if (!ANSWER.test(line)) return line;
      const target = TARGET.exec(line)?.[0];
      return target ? `${target} ...` : `${indentOf(line)}...`;
    });
  return [{ ...cell, metadata, source: lines.join('\n') }];
}
