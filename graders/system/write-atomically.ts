import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFile, removeFile } from './files';

const LONGEST_PAUSE_MS = 1500;

/** A file's content. An iterable is for a file that is too large to hold in memory. */
export type Content = string | Uint8Array | Iterable<string>;

/**
 * After a kill or a full disk, the file is either as it was or complete. One that would come out
 * the same is left untouched. With `flush`, that holds after a power cut too.
 */
export function writeAtomically(path: string, content: Content, { flush = false } = {}): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const temporary = join(
    dirname(path),
    `.${basename(path)}.${randomBytes(6).toString('hex')}.draft`,
  );
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  try {
    const file = fs.openSync(temporary, 'w');
    try {
      for (const piece of pieces) fs.appendFileSync(file, piece);
      if (flush) fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    if (areSame(temporary, path)) removeFile(temporary);
    else rename(temporary, path);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

/** On Windows, a virus scanner or OneDrive holds a new file for a moment, and nobody can rename it. */
export function rename(from: string, to: string): void {
  for (let pauseMs = 10; ; pauseMs *= 2) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      const mayPass = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(code);
      if (!mayPass || pauseMs > LONGEST_PAUSE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

/** Whether a name is that of a temporary file that an interrupted write left behind. */
export function isTemporaryFile(name: string): boolean {
  return /^\..*\.[\da-f]{12}\.draft$/.test(name);
}

/** Files too large to compare in memory count as different. */
function areSame(path: string, other: string): boolean {
  if (!isFile(other)) return false;
  const { size } = fs.statSync(path);
  if (fs.statSync(other).size !== size || size > 2 ** 27) return false;
  return fs.readFileSync(path).equals(fs.readFileSync(other));
}
