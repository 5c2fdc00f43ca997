// The real standard input and output. Every operation blocks, so the agent holds no handle, and
// Node's event loop is empty exactly when the student's code has nothing left to do.

import fs from 'node:fs';
import {
  type Notice,
  type Reply,
  type Request,
  toAsciiJson,
} from '../../../runtime/protocol/messages';
import { pristine } from './realm';

// The student's `fs` is patched later; these stay the real ones.
const { readSync, writeSync } = fs;

const CHUNK_BYTES = 64 * 1024;
/** A request's first prints go out at once, so that they are seen even if it then loops for ever. */
const UNBUFFERED_PRINTS = 200;
const BUFFER_BYTES = 8 * 1024;

let marker = '';
/** A child may write to the same stream, so nothing may be held back. */
let isShared = false;
/** The requests at hand, the next one last, and the start of the one after them. */
let lines: string[] = [];
let unfinished = '';
let putBack: Request | undefined;
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
let unsent: Uint8Array[] = [];
let unsentBytes = 0;
let prints = 0;

/** Takes the first request, and gives its program. */
export function open(): unknown {
  const first = read();
  if (first.op !== 'load') throw new Error(`The first request was ${first.op}, not load.`);
  marker = first.marker;
  return first.program;
}

export function share(): void {
  isShared = true;
}

/** Ends the process when the grader has gone. */
export function read(): Request {
  const request = putBack ?? (JSON.parse(readLine()) as Request);
  putBack = undefined;
  prints = 0;
  return request;
}

export function unread(request: Request): void {
  putBack = request;
}

export function send(message: Reply | Notice): void {
  reply(toAsciiJson(message));
  flush();
}

/** While requests are at hand their replies go together, since each write wakes the grader. */
export function reply(json: string): void {
  unsent.push(Buffer.from(`${marker}${json}\n`, 'latin1'));
  if (lines.length === 0 || isShared) flush();
}

export function print(bytes: Uint8Array): void {
  unsent.push(bytes);
  unsentBytes += bytes.length;
  if (++prints <= UNBUFFERED_PRINTS || isShared || unsentBytes >= BUFFER_BYTES) flush();
}

function flush(): void {
  if (unsent.length === 0) return;
  const bytes = unsent.length > 1 ? Buffer.concat(unsent) : (unsent[0] as Uint8Array);
  for (let sent = 0; sent < bytes.length;) sent += patiently(() => writeSync(1, bytes, sent));
  unsent = [];
  unsentBytes = 0;
}

function readLine(): string {
  while (lines.length === 0) {
    flush();
    const count = patiently(() => readSync(0, chunk));
    if (count === 0) pristine.exit(0);
    const pieces = chunk.toString('latin1', 0, count).split('\n');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() as string;
    lines = pieces.reverse();
  }
  return lines.pop() as string;
}

// A descriptor may have been left non-blocking, and Windows reports a closed pipe as an error.
function patiently(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF' || code === 'EPIPE' || code === 'ECONNRESET') pristine.exit(0);
      if (code !== 'EAGAIN' && code !== 'EINTR') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
