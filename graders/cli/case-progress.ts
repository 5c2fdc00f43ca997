import type { Hooks } from '../engine/grader';
import type { Exercise } from '../model/exercise';
import { drawProgress, type RunningCase } from '../reports/terminal/progress';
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
  let running: RunningCase | undefined;
  let drawn = 0;
  const draw = (lines: string[]): void => {
    stderr.write(`\r${drawn > 1 ? `\x1b[${drawn - 1}A` : ''}\x1b[J${lines.join('\n')}`);
    drawn = lines.length;
  };
  // A line that wraps or scrolls away could not be erased.
  const show = (now?: RunningCase): void => {
    running = now;
    const screen = { width: (stderr.columns || 80) - 1, color: !env.NO_COLOR };
    draw(drawProgress(ended, running, screen).slice(1 - (stderr.rows || 24)));
  };
  return {
    hooks: {
      onCase: (name) => show({ name }),
      onPart(name, part) {
        const isHidden = part.hidden || exercise.cases.find((one) => one.name === name)?.hidden;
        const hasFailed = part.scored !== false && !['passed', 'withheld'].includes(part.status);
        if (hasFailed && !isHidden && !running?.failure) show({ name, failure: part });
      },
      onCaseEnd(testCase, parts) {
        ended.push(toCaseResult(exercise, testCase, parts));
        show();
      },
    },
    clear: () => draw([]),
  };
}
