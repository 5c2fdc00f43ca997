import { fellShort, hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import { failuresOf } from '../failure-details';
import { printableLine } from '../printable';
import { scoreSheetOf } from '../score-sheet';
import { renderResult } from '.';
import { drawFailure } from './failure-list';
import { type DisplayOptions, screenOf, spaced, wrap } from './layout';

export interface WatchView {
  showHint: boolean;
  showAll: boolean;
  /** Whether keys can be pressed. Without them, hints are always shown. */
  hasKeys: boolean;
  /** Whether a failure's steps can be shown. */
  canTrace?: boolean;
  /** The command that starts the next exercise, where there is one. */
  next?: string;
  /** The terminal's height, where it is known. */
  rows?: number;
}

/** The table, one thing to mend, and what to do next. */
export function renderWatch(result: Result, view: WatchView, display: DisplayOptions): string {
  const room = view.hasKeys && !view.showAll ? (view.rows ?? Infinity) : Infinity;
  const excessOf = (text: string): number => text.split('\n').length - room;
  const whole = drawScreen(result, view, display, undefined, []);
  if (excessOf(whole) <= 0) return whole;

  // To fit, drop the failure's further parts, then the passing rows, then other rows from the end.
  const draw = (leftOut: number[]): string => drawScreen(result, view, display, 1, leftOut);
  const excess = excessOf(draw([]));
  const dispensable = [...result.cases.entries()]
    .toSorted(([, a], [, b]) => Number(fellShort(b)) - Number(fellShort(a)))
    .map(([index]) => index);
  return draw(excess > 0 ? dispensable.slice(1).slice(-excess) : []);
}

/** `leftOut` has the cases, by index, that get no row in the table. */
function drawScreen(
  result: Result,
  view: WatchView,
  display: DisplayOptions,
  mostParts: number | undefined,
  leftOut: number[],
): string {
  const screen = screenOf(display);
  const { width, colors } = screen;
  const failures = failuresOf(result, mostParts);
  const shown = failures.slice(0, view.showAll ? undefined : 1);
  const hasHint = shown.some(({ remarks }) => remarks.some(({ isHint }) => isHint));
  const drawn = shown.map((failure) => {
    const remarks = failure.remarks.filter(
      ({ isHint }) => !isHint || view.showHint || !view.hasKeys,
    );
    return drawFailure({ ...failure, remarks }, screen);
  });

  const done = view.next ? 'Done. Next, start another exercise:' : 'Done.';
  const blocks = [
    view.showAll ? result.notes.flatMap((note) => wrap(`Note: ${note}`, width)) : [],
    ...drawn,
    hasFullMarks(result)
      ? [colors.green(done), ...(view.next ? [`  ${printableLine(view.next)}`] : [])]
      : [],
  ];
  const hasMore = failures.length > 1 || mostParts !== undefined || result.notes.length > 0;
  const keys = [
    hasHint && (view.showHint ? 'h: hide the hint' : 'h: hint'),
    view.showAll ? 'a: show less' : hasMore && 'a: show all',
    view.canTrace && 't: steps',
    'q: quit',
  ].filter(Boolean);
  // The score stands here too, since the table may have scrolled away.
  const waiting = `${scoreSheetOf(result).total.points}. Waiting for you to save.`;
  const footer = wrap([waiting, ...(view.hasKeys ? keys : [])].join('   '), width);
  const heading = leftOut.length > 0 ? headingOfExcerpt(result) : undefined;
  const table = renderResult(result, { ...display, heading, leftOut, failures: false });
  return `${table}\n${spaced([...blocks, footer.map(colors.dim)]).join('\n')}\n`;
}

function headingOfExcerpt({ exercise, language, cases }: Result): string {
  const passed = cases.filter(({ status }) => status === 'passed').length;
  return `${exercise} (${language}): ${passed} of ${cases.length} cases pass, and not all fit here`;
}
