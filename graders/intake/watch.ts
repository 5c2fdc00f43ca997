import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import { languagesOf } from '../languages';
import { type Exercise, namedFiles } from '../model/exercise';
import type { Submission } from '../model/submission';
import { isClutter } from '../system/files';
import { Mentions } from './data-limits';
import { isSource } from './file-kinds';
import { readSubmission } from './folder';

/** Some drives send no file events, and nothing says which, so the folder is also read this often. */
const POLL_MS = 1000;
/** An editor saves in several steps, so the files must stand still this long. */
const SETTLE_MS = 20;

export interface WatchOptions {
  signal: AbortSignal;
  /** False leaves only the polling. */
  events?: boolean;
  exercise?: Exercise;
}

/** The work as it is now, then again each time that its code or data differs from the last given. */
export async function* watchSubmission(
  path: string,
  { signal, events = true, exercise }: WatchOptions,
): AsyncGenerator<Submission> {
  let wakeUp = new AbortController();
  const wake = (): void => wakeUp.abort();
  signal.addEventListener('abort', wake);
  const ignored = (file: string): boolean => file !== path && isClutter(basename(file));
  // An error, such as the system's limit on watches, leaves the polling.
  const watcher = events
    ? watch(path, { ignored, ignoreInitial: true, followSymlinks: false, atomic: false, depth: 8 })
        .on('raw', wake)
        .on('error', wake)
    : undefined;

  try {
    let last: Submission | undefined;
    while (!signal.aborted) {
      wakeUp = new AbortController();
      const submission = await readWork(path, exercise);
      if (last && !hasChanged(last, submission, exercise)) {
        await sleep(POLL_MS, undefined, { signal: wakeUp.signal }).catch(() => {});
        continue;
      }
      await sleep(SETTLE_MS);
      if (hasChanged(submission, await readWork(path, exercise), exercise)) continue;
      last = submission;
      yield submission;
    }
  } finally {
    await watcher?.close();
  }
}

/** A file that is gone for a moment, or for good, is no reason to stop watching. */
function readWork(path: string, exercise?: Exercise): Promise<Submission> {
  const name = basename(path);
  return readSubmission(path, exercise).catch((error: Error) => ({
    student: { id: name, name },
    files: [],
    notes: [],
    problem: error.message,
  }));
}

/** A log that only grows is no change: it may hold this very command's output, and would never settle. */
function hasChanged(before: Submission, after: Submission, exercise?: Exercise): boolean {
  const [earlier, files] = [filesOf(before), filesOf(after)];
  const outline = ({ problem, unread }: Submission, all: Map<string, Buffer>): string =>
    JSON.stringify([problem, unread, [...all.keys()].sort()]);
  if (outline(before, earlier) !== outline(after, files)) return true;

  const extensions = exercise ? languagesOf(exercise).flatMap(({ extensions }) => extensions) : [];
  const isCode = (path: string): boolean =>
    isSource(path) || extensions.some((one) => path.toLowerCase().endsWith(one.toLowerCase()));
  const mentions = new Mentions(() => [
    ...[...files].flatMap(([path, bytes]) => (isCode(path) ? bytes.toString() : [])),
    ...Object.values(exercise?.languages ?? {})
      .flatMap(namedFiles)
      .map((path) => `"${path}"`),
  ]);
  return [...files].some(([path, bytes]) => {
    const old = earlier.get(path)!;
    if (old.equals(bytes)) return false;
    return isCode(path) || mentions.has(path) || !old.equals(bytes.subarray(0, old.length));
  });
}

function filesOf({ files, attachments = [] }: Submission): Map<string, Buffer> {
  return new Map(
    [...files, ...attachments].map(({ path, bytes }) => [
      path,
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    ]),
  );
}
