import type { TraceRequest } from '../engine/trace';
import { failureToTrace } from '../engine/trace-choice';
import { watchSubmission } from '../intake/watch';
import { reasonOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import type { Trace } from '../model/trace';
import { printable } from '../reports/printable';
import { renderTrace } from '../reports/terminal/trace';
import { renderWatch, type WatchView } from '../reports/terminal/watch';
import type { Context } from './context';

const CLEAR_SCREEN = '\x1b[2J\x1b[3J\x1b[H';
const CTRL_C = '\x03';
const CTRL_D = '\x04';

/** Grades the work on each save until the student quits. It gives the last result. */
export async function watchWork(
  path: string,
  grade: (submission: Submission, signal: AbortSignal) => Promise<Result>,
  nextCommand: (result: Result) => string | undefined,
  context: Context,
  exercise: Exercise,
  trace: (submission: Submission, request: TraceRequest) => Promise<Trace>,
): Promise<Result | undefined> {
  const { stdout, env } = context.terminal;
  const stdin: NodeJS.ReadableStream & { setRawMode?(raw: boolean): void } =
    context.terminal.stdin();
  const canRedraw = stdout.isTTY === true && env.TERM !== 'dumb';
  const view: WatchView = {
    showHint: false,
    showAll: false,
    hasKeys: stdin.setRawMode !== undefined,
    canTrace: false,
  };
  let result: Result | undefined;
  /** The work that `result` is of, until the next save. */
  let checked: Submission | undefined;
  let tracing: AbortController | undefined;

  const draw = (shown: Result): void =>
    context.say(
      `${canRedraw ? CLEAR_SCREEN : '\n'}${renderWatch(shown, { ...view, next: nextCommand(shown), rows: stdout.rows }, context.display)}`,
    );

  const showSteps = async (work: Submission, { signal }: AbortController): Promise<void> => {
    context.say('Recording…\n');
    const text = await trace(work, {
      ...(result && failureToTrace(exercise, result)),
      signal,
    }).then(
      (recorded) => renderTrace(recorded, context.display),
      (error: unknown) => `${printable(reasonOf(error))}\n`,
    );
    const footer = 'Waiting for you to save.   t: back to the scores   q: quit';
    if (!signal.aborted) context.say(`${canRedraw ? CLEAR_SCREEN : '\n'}${text}\n${footer}\n`);
  };
  const leaveSteps = (): void => {
    tracing?.abort();
    tracing = undefined;
  };

  const quit = new AbortController();
  const onKeys = (keys: Buffer | string): void => {
    for (const key of String(keys).toLowerCase()) {
      if (key === 'h') view.showHint = !view.showHint;
      if (key === 'a') view.showAll = !view.showAll;
      if (key === 't' && view.canTrace && checked && !tracing) {
        void showSteps(checked, (tracing = new AbortController()));
      } else if (result && 'hat'.includes(key)) {
        leaveSteps();
        draw(result);
      }
      if (['q', CTRL_C, CTRL_D].includes(key)) quit.abort();
    }
  };
  stdin.setRawMode?.(true);
  stdin.on('data', onKeys);

  const check = async (submission: Submission, signal: AbortSignal): Promise<void> => {
    try {
      result = await grade(submission, signal);
    } catch (error) {
      if (signal.aborted) return;
      quit.abort();
      throw error;
    }
    checked = submission;
    view.showHint = false;
    view.canTrace = failureToTrace(exercise, result) !== undefined;
    context.reportLine(result);
    draw(result);
  };

  // A save stops the check that is under way, which an endless loop could keep going for minutes.
  let current = { stop: new AbortController(), done: Promise.resolve() };
  const stopCurrent = (): Promise<void> => {
    checked = undefined;
    leaveSteps();
    current.stop.abort();
    return current.done;
  };
  try {
    for await (const submission of watchSubmission(path, { signal: quit.signal, exercise })) {
      await stopCurrent();
      const stop = new AbortController();
      current = { stop, done: check(submission, stop.signal) };
      // A broken course ends the loop, and `stopCurrent` then throws its error.
      current.done.catch(() => {});
    }
    await stopCurrent();
  } finally {
    stdin.setRawMode?.(false);
    stdin.off('data', onKeys).pause();
  }
  return result;
}
