import { fellShort, hasFullMarks } from '../../model/outcome';
import type { Result } from '../../model/result';
import { printableLine } from '../printable';
import { scoreSheetOf } from '../score-sheet';
import { renderResult } from '.';
import { drawFailures } from './failure-list';
import { type Look, screenOf, spaced, wrap } from './layout';

export interface WatchView {
  showHint: boolean;
  showAll: boolean;
  /** Whether keys can be pressed. Without them, hints are always shown. */
  hasKeys: boolean;
  /** The command that starts the next exercise, where there is one. */
  next?: string;
  /** The terminal's height, where it is known. */
  rows?: number;
}

/** The table, one thing to mend, and what to do next. */
export function renderWatch(result: Result, view: WatchView, look: Look): string {
  const screen = screenOf(look);
  const { width, colors } = screen;
  const withoutHints = {
    ...result,
    cases: result.cases.map((testCase) => ({ ...testCase, hint: undefined })),
  };
  const failuresOf = (shown: Result): string[][] =>
    drawFailures(shown, screen).filter((block) => block.length > 0);
  const failures = failuresOf(result);
  const count = view.showAll ? undefined : 1;
  const [hinted, plain] = [failures.slice(0, count), failuresOf(withoutHints).slice(0, count)];
  const hasHint = hinted.flat().length > plain.flat().length;

  const done = view.next ? 'Done. Next, start another exercise:' : 'Done.';
  const blocks = [
    view.showAll ? result.notes.flatMap((note) => wrap(`Note: ${note}`, width)) : [],
    ...(view.showHint || !view.hasKeys ? hinted : plain),
    hasFullMarks(result)
      ? [colors.green(done), ...(view.next ? [`  ${printableLine(view.next)}`] : [])]
      : [],
  ];
  const draw = (leftOut: number[]): string => {
    const hasMore = failures.length > 1 || leftOut.length > 0 || result.notes.length > 0;
    const keys = [
      hasHint && (view.showHint ? 'h: hide the hint' : 'h: hint'),
      view.showAll ? 'a: show less' : hasMore && 'a: show all',
      'q: quit',
    ].filter(Boolean);
    // The score stands here too, since the table may have scrolled away.
    const waiting = `${scoreSheetOf(result).total.points}. Waiting for you to save.`;
    const footer = wrap([waiting, ...(view.hasKeys ? keys : [])].join('   '), width);
    const heading = leftOut.length > 0 ? headingOfExcerpt(result) : undefined;
    const table = renderResult(result, { ...look, heading, leftOut, failures: false });
    return `${table}\n${spaced([...blocks, footer.map(colors.dim)]).join('\n')}\n`;
  };

  const room = view.hasKeys && !view.showAll ? (view.rows ?? Infinity) : Infinity;
  const whole = draw([]);
  const excess = whole.split('\n').length - room;
  if (excess <= 0) return whole;
  // The rows that pass give way first, and then the others, from the last. One always stays.
  const dispensable = [...result.cases.entries()]
    .toSorted(([, a], [, b]) => Number(fellShort(b)) - Number(fellShort(a)))
    .map(([index]) => index);
  return draw(dispensable.slice(1).slice(-excess));
}

function headingOfExcerpt({ exercise, language, cases }: Result): string {
  const passed = cases.filter(({ status }) => status === 'passed').length;
  return `${exercise} (${language}): ${passed} of ${cases.length} cases pass, and not all fit here`;
}
