import type { Override, Result } from '../../model/result';
import { printableLine } from '../printable';
import { scoreSheetOf, type ScoreRow } from '../score-sheet';
import { caveatsOf, describeOverride, missingFilesNotice } from '../wording';
import { drawFailures } from './failure-list';
import { hang, screenOf, spaced, wrap, type DisplayOptions, type Screen } from './layout';
import { drawTable, type TableCell } from './table';

export { printable, printableLine } from '../printable';
export { renderTable } from './table';

export interface ResultDisplayOptions extends DisplayOptions {
  /** By default, the exercise and the language. */
  heading?: string;
  /** False leaves out the notes, compile errors and failures. */
  failures?: boolean;
  /** The cases, by index, for which there is no room in the table. */
  leftOut?: number[];
}

/** The scored table, then what went wrong. It ends with a line break. */
export function renderResult(result: Result, options: ResultDisplayOptions): string {
  const screen = screenOf(options);
  const { width, colors } = screen;
  const { exercise, language, overrides, notes } = result;
  const heading = options.heading ?? (language ? `${exercise} (${language})` : exercise);
  const blocks = [
    [
      ...(heading ? wrap(printableLine(heading), width).map(colors.bold) : []),
      ...missingFilesNotice(result).flatMap((notice) => wrap(notice, width).map(colors.red)),
      ...drawScores(result, screen, options.leftOut),
      ...caveatsOf(result).flatMap((caveat) => (caveat ? wrap(caveat, width) : [])),
    ],
    overrides.flatMap((override) => drawOverride(override, screen)),
  ];
  if (options.failures !== false) {
    blocks.push(drawList('Note: ', notes, screen), ...drawFailures(result, screen));
  }
  return `${spaced(blocks).join('\n')}\n`;
}

function drawScores(result: Result, screen: Screen, leftOut: number[] = []): string[] {
  const { green, yellow, red, bold } = screen.colors;
  const tones = { good: green, mixed: yellow, bad: red, neutral: String };
  const cellsOf = ({ name, status, points, tone }: ScoreRow): TableCell[] => [
    name,
    { text: status, paint: tones[tone] },
    points,
  ];
  const { cases, adjustments, total } = scoreSheetOf(result);
  const paint = (line: string): string => bold(tones[total.tone](line));
  const totalCells = [total.name, total.status, total.points].map((text) => ({ text, paint }));
  const shown = cases.filter((_, index) => !leftOut.includes(index));
  const sections = [shown.map(cellsOf), [...adjustments.map(cellsOf), totalCells]];
  return drawTable(['Case', 'Result', 'Points'], sections, screen, ['left', 'left', 'right']);
}

/** With the lines of code that it is about. */
function drawOverride(override: Override, screen: Screen): string[] {
  const [label, quote] = ['Marker: ', '        | '];
  const code = override.code?.replaceAll('\t', '    ').split('\n') ?? [];
  return [
    ...drawList(label, [describeOverride(override)], screen),
    ...code
      .flatMap((line) => wrap(line, screen.width - quote.length))
      .map((line) => (quote + line).trimEnd()),
  ];
}

function drawList(label: string, items: string[], { width, colors }: Screen): string[] {
  return items.flatMap((item) => hang(label, wrap(item, width - label.length), colors.yellow));
}
