import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from 'chokidar';
import type { Submission } from '../model/submission';
import { isClutter } from '../system/files';
import { hashOf } from '../system/hash';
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
  /** Of the languages that the exercise defines. */
  extensions?: string[];
}

/** The work as it is now, then again each time that its code differs from the last given. */
export async function* watchSubmission(
  path: string,
  { signal, events = true, extensions = [] }: WatchOptions,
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
      const submission = await readWork(path);
      const code = codeOf(submission, extensions);
      if (code === last) {
        await sleep(POLL_MS, undefined, { signal: bell.signal }).catch(() => {});
        continue;
      }
      await sleep(SETTLE_MS);
      if (code !== codeOf(await readWork(path), extensions)) continue;
      last = code;
      yield submission;
    }
  } finally {
    await watcher?.close();
  }
}

/** A file that is gone for a moment, or for good, is no reason to stop watching. */
function readWork(path: string): Promise<Submission> {
  const name = basename(path);
  return readSubmission(path).catch((error: Error) => ({
    student: { id: name, name },
    files: [],
    notes: [],
    problem: error.message,
  }));
}

function codeOf({ files, problem }: Submission, extensions: string[]): string {
  return hashOf([
    problem,
    files.filter(
      ({ path }) =>
        isSource(path) || extensions.some((one) => path.toLowerCase().endsWith(one.toLowerCase())),
    ),
  ]);
}
