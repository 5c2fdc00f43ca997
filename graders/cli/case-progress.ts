import type { Hooks } from '../engine/grader';
import type { Exercise } from '../model/exercise';
import { drawProgress } from '../reports/terminal/progress';
import type { CaseResult } from '../model/result';
import type { Context } from './context';

/** Shows each case as it ends, above the one that is running, until `clear`. Only a terminal gets it. */
export function caseProgress(
  exercise: Exercise,
  { terminal: { stderr, env } }: Context,
): { hooks: Hooks; clear(): void } {
  if (!stderr.isTTY || env.TERM === 'dumb') return { hooks: {}, clear() {} };
  const { toCaseResult } = require('../engine/results') as typeof import('../engine/results');
  const ended: CaseResult[] = [];
  let drawn = 0;
  const draw = (lines: string[]): void => {
    stderr.write(`\r${drawn > 1 ? `\x1b[${drawn - 1}A` : ''}\x1b[J${lines.join('\n')}`);
    drawn = lines.length;
  };
  // A line that wraps or scrolls away could not be erased.
  const show = (running?: string): void => {
    const screen = { width: (stderr.columns || 80) - 1, color: !env.NO_COLOR };
    draw(drawProgress(ended, running, screen).slice(1 - (stderr.rows || 24)));
  };
  return {
    hooks: {
      onCase: show,
      onCaseEnd(testCase, parts) {
        ended.push(toCaseResult(exercise, testCase, parts));
        show();
      },
    },
    clear: () => draw([]),
  };
}
