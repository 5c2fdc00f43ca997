import type { CellRun, CellStatus } from '../../model/notebook';
import type { Verification } from '../../model/verification';
import { detailsOf } from '../failure-details';
import { printableLine } from '../printable';
import { counted } from '../wording';
import { renderResult, renderTable } from '.';
import { drawPart } from './failure-list';
import { hang, indent, type DisplayOptions, narrowed, screenOf, wrap } from './layout';

const SOURCE_LINES = 40;

/** A cell's heading and source, shown above its output. */
export function renderCell(
  { number, fileLine, fence }: Omit<CellRun, 'outcome'>,
  text: string,
  display: DisplayOptions,
): string {
  const { width, colors } = screenOf(display);
  const heading = printableLine(`Cell ${number} (${`${fence} kata`.trim()}, line ${fileLine})`);
  const source = text === '' ? [] : wrap(text.replaceAll('\t', '    '), width - 2, SOURCE_LINES);
  return ended([
    ...wrap(heading, width).map(colors.bold),
    ...source.map((line) => colors.dim(`│ ${line}`.trimEnd())),
  ]);
}

/** A cell's outcome, shown below its output. */
export function renderOutcome({ fileLine, outcome }: CellRun, display: DisplayOptions): string {
  const screen = screenOf(display);
  const { width, colors } = screen;
  const { status, explanation, result, reset, line } = outcome;
  const verdicts: Record<CellStatus, string> = {
    passed: colors.green('✓ passed'),
    failed: colors.red(`✗ failed${line ? ` at line ${fileLine + line}` : ''}`),
    skipped: colors.dim('- skipped'),
    interrupted: colors.yellow('- interrupted'),
  };
  const account = explanation && { message: explanation.message, details: detailsOf(explanation) };
  return (
    (result ? renderResult(result, { ...display, heading: '' }) : '') +
    ended([
      ...(result ? [] : [verdicts[status]]),
      ...indent(account ? drawPart(account, narrowed(screen)) : []),
      ...(reset ? hang('Note: ', wrap(reset.message, width - 6), colors.yellow) : []),
    ])
  );
}

/** Such as `5 cells: 3 passed, 2 skipped`. */
export function summarizeCells(cells: CellRun[]): string {
  if (cells.length === 0) return 'There are no cells. Only a fence marked "kata" is one.';
  const counts = (['passed', 'failed', 'skipped', 'interrupted'] as const).flatMap((status) => {
    const { length } = cells.filter(({ outcome }) => outcome.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return `${counted(cells.length, 'cell')}: ${counts.join(', ')}`;
}

/** For `verify`: a line for each run, then each cell that failed. */
export function renderNotebookRuns(
  runs: Verification['notebooks'],
  display: DisplayOptions,
): string {
  const rows = runs.map(({ file, language, cells }) => [
    file.split('/').slice(2).join('/'),
    language,
    summarizeCells(cells),
  ]);
  const failures = runs.flatMap(({ file, language, cells }) =>
    cells
      .filter(({ outcome }) => outcome.status === 'failed')
      .map((run) => {
        const heading = printableLine(`${file}:${run.fileLine} (${language})`);
        return `${heading}\n${renderOutcome(run, display)}`;
      }),
  );
  return [renderTable(['Notebook', 'Language', 'Outcome'], rows, display), ...failures].join('\n');
}

function ended(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
