import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import type { Verification } from '../../model/verification';
import { renderResult, renderTable } from '.';
import type { DisplayOptions } from './layout';
import { summarizeMutations } from './mutation';
import { renderNotebookRuns } from './notebook';

/** A scored table for each reference, then a line for each known mistake and starter. */
export function renderVerification(
  { references, starters, mistakes, notebooks }: Verification,
  display: DisplayOptions,
): string {
  const tables = references.map((result) =>
    renderResult(result, { ...display, failures: !hasFullMarks(result) }),
  );
  const row = (name: string, result: Result, outcome: string): string[] => [
    name,
    result.language ?? '',
    result.earned === null ? 'ungraded' : outcome,
    result.earned === null ? '' : `${result.earned} / ${result.max}`,
  ];
  const rows = [
    ...mistakes.map(({ name, result, caught }) =>
      row(name, result, caught ? 'caught' : 'NOT caught'),
    ),
    ...starters.map((result) =>
      row('(starter)', result, hasFullMarks(result) ? 'full marks' : 'unfinished'),
    ),
  ];
  if (rows.length > 0) {
    const head = ['Known mistake', 'Language', 'Outcome', 'Points'];
    tables.push(renderTable(head, rows, { ...display, align: ['left', 'left', 'left', 'right'] }));
  }
  if (notebooks.length > 0) tables.push(renderNotebookRuns(notebooks, display));
  return tables.map((table) => `${table}\n`).join('');
}

export function summarizeVerifications(verifications: Verification[]): string {
  const references = verifications.flatMap((verification) => verification.references);
  const mistakes = verifications.flatMap((verification) => verification.mistakes);
  const starters = verifications.flatMap((verification) => verification.starters);
  const unfinished = starters.filter((result) => result.earned !== null && !hasFullMarks(result));
  return [
    `References at full marks:   ${references.filter(hasFullMarks).length} of ${references.length}`,
    `Known mistakes caught:      ${mistakes.filter(({ caught }) => caught).length} of ${mistakes.length}`,
    `Starters below full marks:  ${unfinished.length} of ${starters.length}`,
    ...summarizeMutations(verifications),
    '',
  ].join('\n');
}
