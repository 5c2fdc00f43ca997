import { hasFullMarks } from '../../model/outcome';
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
    drawFailures(shown, screen)
      .filter((block) => block.length > 0)
      .slice(0, view.showAll ? undefined : 1);
  const [hinted, plain] = [failuresOf(result), failuresOf(withoutHints)];
  const hasHint = hinted.flat().length > plain.flat().length;
  const others = drawFailures(result, screen).filter((block) => block.length > 0).length - 1;

  const keys = [
    hasHint && (view.showHint ? 'h: hide the hint' : 'h: hint'),
    (others > 0 || result.notes.length > 0) &&
      (view.showAll ? 'a: show less' : others > 0 ? `a: show ${others} more` : 'a: show notes'),
    'q: quit',
  ].filter(Boolean);
  const done = view.next
    ? ['Done. The next exercise starts with:']
    : ['Done. "katabook list" shows the other exercises.'];
  const blocks = [
    view.showAll ? result.notes.flatMap((note) => wrap(`Note: ${note}`, width)) : [],
    ...(view.showHint || !view.hasKeys ? hinted : plain),
    hasFullMarks(result)
      ? [...done.map(colors.green), ...(view.next ? [`  ${printableLine(view.next)}`] : [])]
      : [],
    // The score stands here too, since the table may have scrolled away.
    wrap(
      [
        `${scoreSheetOf(result).total.points}. Waiting for you to save.`,
        ...(view.hasKeys ? keys : []),
      ].join('   '),
      width,
    ).map(colors.dim),
  ];
  return `${renderResult(result, { ...look, failures: false })}\n${spaced(blocks).join('\n')}\n`;
}
