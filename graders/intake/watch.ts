import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import { isClutter } from '../system/files';
import { hashOf } from '../system/hash';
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
  let bell = new AbortController();
  const ring = (): void => bell.abort();
  signal.addEventListener('abort', ring);
  const ignored = (file: string): boolean => file !== path && isClutter(basename(file));
  // An error, such as the system's limit on watches, leaves the polling.
  const watcher = events
    ? watch(path, { ignored, ignoreInitial: true, followSymlinks: false, atomic: false, depth: 8 })
        .on('raw', ring)
        .on('error', ring)
    : undefined;

  try {
    let last: string | undefined;
    while (!signal.aborted) {
      bell = new AbortController();
      const submission = await readWork(path, exercise);
      const state = stateOf(submission);
      if (state === last) {
        await sleep(POLL_MS, undefined, { signal: bell.signal }).catch(() => {});
        continue;
      }
      await sleep(SETTLE_MS);
      if (state !== stateOf(await readWork(path, exercise))) continue;
      last = state;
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

function stateOf({ files, attachments, unread, problem }: Submission): string {
  return hashOf([problem, files, attachments, unread]);
}
