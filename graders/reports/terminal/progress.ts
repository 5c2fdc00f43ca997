import type { CaseResult, PartResult } from '../../model/result';
import { printableLine } from '../printable';
import { caseRow } from '../score-sheet';
import { type DisplayOptions, pad, screenOf, wrap } from './layout';

const STATUS_WIDTH = 18;

export interface RunningCase {
  name: string;
  /** Its first part that did not pass. */
  failure?: Pick<PartResult, 'name' | 'status'>;
}

/** A line for each case that has ended, and then the case that is running. None is wider than `width`. */
export function drawProgress(
  ended: CaseResult[],
  running: RunningCase | undefined,
  options: DisplayOptions,
): string[] {
  const { green, yellow, red } = screenOf(options).colors;
  const tones = { good: green, mixed: yellow, bad: red, neutral: String };
  const fitted = (text: string): string => wrap(printableLine(text), options.width)[0] ?? '';
  const lines = ended.map((testCase) => {
    const { name, status, tone } = caseRow(testCase, { overrides: [] });
    return tones[tone](fitted(`${pad(status, STATUS_WIDTH)} ${name}`));
  });
  if (running) lines.push(fitted(`Checking: ${running.name}`));
  if (running?.failure)
    lines.push(red(fitted(`${running.failure.status}: ${running.failure.name}`)));
  return lines;
}
