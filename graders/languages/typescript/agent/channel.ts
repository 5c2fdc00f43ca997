import fs from 'node:fs';
import type { Notice, Reply, Request } from '../../../runtime/protocol/messages';
import { pristine } from './realm';

// The student's `fs` is patched later; these stay the real ones.
const { readSync, writeSync } = fs;

const CHUNK_BYTES = 64 * 1024;
/** A request's first prints go out at once, so that they are seen even if it then loops for ever. */
const UNBUFFERED_PRINTS = 200;
const BUFFER_BYTES = 8 * 1024;

/**
 * The real standard input and output. Every operation blocks, so the agent holds no handle, and
 * Node's event loop is empty exactly when the student's code has nothing left to do.
 */
export class Channel {
  marker = '';
  /** A child may write to the same stream, so nothing may be held back. */
  isShared = false;
  /** The requests at hand, the next one last, and the start of the one after them. */
  private lines: string[] = [];
  private unfinished = '';
  private putBack?: Request;
  private readonly chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  private unsent: Uint8Array[] = [];
  private unsentBytes = 0;
  private heldFrames = '';
  private prints = 0;

  /** Ends the process when the grader has gone. */
  read(): Request {
    const request = this.putBack ?? (JSON.parse(this.readLine()) as Request);
    this.putBack = undefined;
    this.prints = 0;
    return request;
  }

  unread(request: Request): void {
    this.putBack = request;
  }

  send(message: Reply | Notice): void {
    this.reply(toAsciiJson(message));
    this.flush();
  }

  /** While requests are at hand their replies go together, since each write wakes the grader. */
  reply(json: string): void {
    this.heldFrames += `${this.marker}${json}\n`;
    if (this.lines.length === 0 || this.isShared) this.flush();
  }

  print(bytes: Uint8Array): void {
    this.queueFrames();
    this.unsent.push(bytes);
    this.unsentBytes += bytes.length;
    if (++this.prints <= UNBUFFERED_PRINTS || this.isShared || this.unsentBytes >= BUFFER_BYTES)
      this.flush();
  }

  private queueFrames(): void {
    if (this.heldFrames !== '') this.unsent.push(Buffer.from(this.heldFrames, 'latin1'));
    this.heldFrames = '';
  }

  private flush(): void {
    this.queueFrames();
    if (this.unsent.length === 0) return;
    const bytes =
      this.unsent.length > 1 ? Buffer.concat(this.unsent) : (this.unsent[0] as Uint8Array);
    for (let sent = 0; sent < bytes.length;) sent += patiently(() => writeSync(1, bytes, sent));
    this.unsent = [];
    this.unsentBytes = 0;
  }

  private readLine(): string {
    while (this.lines.length === 0) {
      this.flush();
      const count = patiently(() => readSync(0, this.chunk));
      if (count === 0) pristine.exit(0);
      const lines = this.chunk.toString('latin1', 0, count).split('\n');
      lines[0] = this.unfinished + lines[0];
      this.unfinished = lines.pop() as string;
      this.lines = lines.reverse();
    }
    return this.lines.pop() as string;
  }
}

export function toAsciiJson(message: Reply | Notice): string {
  return JSON.stringify(message).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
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
