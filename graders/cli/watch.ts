import { watchSubmission } from '../intake/watch';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { renderWatch, type WatchView } from '../reports/terminal/watch';
import type { Context } from './context';

const CLEAR_SCREEN = '\x1b[2J\x1b[3J\x1b[H';
const CTRL_C = '\x03';
const CTRL_D = '\x04';

/** Grades the work on each save until the student quits. It gives the last result. */
export async function watchWork(
  path: string,
  grade: (submission: Submission) => Promise<Result>,
  nextCommand: (result: Result) => string | undefined,
  context: Context,
): Promise<Result | undefined> {
  const { stdout, env } = context.terminal;
  const stdin: NodeJS.ReadableStream & { setRawMode?(raw: boolean): void } =
    context.terminal.stdin();
  const canRedraw = stdout.isTTY === true && env.TERM !== 'dumb';
  const view: WatchView = {
    showHint: false,
    showAll: false,
    hasKeys: stdin.setRawMode !== undefined,
  };
  let result: Result | undefined;
  let isGrading = false;
  const draw = (shown: Result): void =>
    context.say(
      `${canRedraw ? CLEAR_SCREEN : '\n'}${renderWatch(shown, { ...view, next: nextCommand(shown) }, context.look)}`,
    );

  const quit = new AbortController();
  const onKeys = (keys: Buffer | string): void => {
    for (const key of String(keys).toLowerCase()) {
      if (key === 'h') view.showHint = !view.showHint;
      if (key === 'a') view.showAll = !view.showAll;
      if (result && 'ha'.includes(key)) draw(result);
      if (!['q', CTRL_C, CTRL_D].includes(key)) continue;
      quit.abort();
      stdin.setRawMode?.(false);
      // Reading single keys turns off the terminal's own Ctrl-C, which must still stop a long run.
      if (isGrading && key === CTRL_C) process.kill(process.pid, 'SIGINT');
    }
  };
  stdin.setRawMode?.(true);
  stdin.on('data', onKeys);

  try {
    for await (const submission of watchSubmission(path, { signal: quit.signal })) {
      isGrading = true;
      result = await grade(submission);
      isGrading = false;
      view.showHint = false;
      context.reportLine(result);
      draw(result);
    }
  } finally {
    stdin.setRawMode?.(false);
    stdin.off('data', onKeys).pause();
  }
  return result;
}
