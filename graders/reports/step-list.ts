// Which steps of a trace a list shows, and what it says of each. The texts still need escaping.

import type { Trace, TraceStep } from '../model/trace';
import { changesAt, foldsOf } from './step-changes';

/** With loops folded, so many rows are shown from the start, and as many from the end. */
const ROWS_SHOWN = 60;
const MOST_CHANGES = 6;
const LONGEST_PRINT = 200;

/** The steps from `from` until `to`, where `note` says why they have no rows. Otherwise one step. */
export interface Stretch {
  from: number;
  to: number;
  note?: string;
  isFold?: true;
}

/** With `all`, no step that was recorded is left out. */
export function stretchesOf(trace: Trace, all: boolean): Stretch[] {
  const { steps, gap } = trace;
  const folds = new Map((all ? [] : foldsOf(trace)).map((fold) => [fold.from, fold]));
  const stretches: Stretch[] = [];
  for (let from = 0; from <= steps.length;) {
    if (from === gap?.at)
      stretches.push({ from, to: from, note: `${number(gap.omitted)} steps were not kept` });
    const fold = folds.get(from);
    if (fold)
      stretches.push({ ...fold, isFold: true, note: `${number(fold.count)} more ${fold.of}` });
    else if (from < steps.length) stretches.push({ from, to: from + 1 });
    from = fold?.to ?? from + 1;
  }
  if (all || stretches.length <= 2 * ROWS_SHOWN + 10) return stretches;
  const middle = stretches.slice(ROWS_SHOWN, -ROWS_SHOWN);
  const [from, to] = [middle[0]!.from, middle.at(-1)!.to];
  const count = numberOf(trace, to) - numberOf(trace, from);
  const note = `${number(count)} more steps`;
  return stretches.toSpliced(ROWS_SHOWN, middle.length, { from, to, note });
}

/** What the step of this index changed, returned and printed. */
export function effectsAt(trace: Trace, index: number, withReturn = true): string {
  const step = trace.steps[index] as TraceStep;
  const { returned, printedByLine: printed = step.printed } = step;
  const shown = printed.length > LONGEST_PRINT ? `${printed.slice(0, LONGEST_PRINT)}…` : printed;
  const effects = [
    listed(changesAt(trace, index)),
    withReturn && returned !== undefined && `returns ${returned}`,
    printed && `prints ${JSON.stringify(shown.replace(/(?<=.)\n$/s, ''))}`,
  ];
  return effects.filter(Boolean).join(', ');
}

/** From 1, counting the steps that were not kept. */
export function numberOf({ gap }: Trace, index: number): number {
  return index + 1 + (gap && index >= gap.at ? gap.omitted : 0);
}

export function listed(items: string[]): string {
  return [...items.slice(0, MOST_CHANGES), ...(items.length > MOST_CHANGES ? ['…'] : [])].join(
    ', ',
  );
}

export function number(count: number): string {
  return count.toLocaleString('en-US');
}
