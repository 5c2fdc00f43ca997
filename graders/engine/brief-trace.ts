// A recording that is small enough for a feedback page.

import type { Code } from '../intake/assemble';
import { reasonOf, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Trace, TraceStep } from '../model/trace';
import type { Grader } from './grader';
import { traceCode } from './trace';
import type { PartChoice } from './trace-choice';

/** So many steps are kept from the start, and as many from the end. */
const KEPT = 250;
const LONGEST_PRINT = 500;
const MOST_CHARACTERS = 500_000;

/** A problem that `isFinal` would come again, so it is not worth another try. */
export type BriefTrace = { trace: Trace } | { problem: string; isFinal: boolean };

/** It never rejects. The trace has no `sources`, since the page shows those anyway. */
export async function recordBriefly(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  choice: PartChoice,
): Promise<BriefTrace> {
  try {
    return shrunk(await traceCode(grader, exercise, code, { ...choice, kept: KEPT }));
  } catch (error) {
    return { problem: reasonOf(error), isFinal: error instanceof UsageError };
  }
}

function shrunk(whole: Trace): BriefTrace {
  const cut = (text: string): string =>
    text.length > LONGEST_PRINT ? `${text.slice(0, LONGEST_PRINT)}…\n` : text;
  const steps = whole.steps.map(({ printed, printedByLine, ...step }): TraceStep => ({
    ...step,
    printed: cut(printed),
    printedByLine: printedByLine && cut(printedByLine),
  }));
  const full = { ...whole, steps, sources: undefined };
  // Without the objects, a variable still has its text, but cannot be opened.
  const flat = {
    ...full,
    objects: [],
    steps: steps.map((one) => ({ ...one, objects: undefined })),
  };
  const trace = [full, flat].find((one) => JSON.stringify(one).length <= MOST_CHARACTERS);
  return trace ? { trace } : { problem: 'They are too large for a page.', isFinal: true };
}
