import { randomBytes } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFile } from './files';

/** Like `writeAtomically`, with one piece in memory at a time. A file that is the same is left alone. */
export function writeInPieces(path: string, pieces: Iterable<string>): void {
  const draft = join(dirname(path), `.${basename(path)}.${randomBytes(6).toString('hex')}.draft`);
  try {
    if (!fill(draft, pieces, path)) renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Whether the draft came out the same as `existing`. */
function fill(draft: string, pieces: Iterable<string>, existing: string): boolean {
  const target = openSync(draft, 'w');
  let old: number | undefined;
  try {
    old = isFile(existing) ? openSync(existing, 'r') : undefined;
    let isSame = true;
    for (const piece of pieces) {
      const bytes = Buffer.from(piece);
      writeFileSync(target, bytes);
      isSame &&= old !== undefined && continuesWith(old, bytes);
    }
    return isSame && old !== undefined && fstatSync(old).size === fstatSync(target).size;
  } finally {
    closeSync(target);
    if (old !== undefined) closeSync(old);
  }
}

function continuesWith(file: number, bytes: Buffer): boolean {
  const read = Buffer.allocUnsafe(bytes.length);
  return readSync(file, read) === bytes.length && read.equals(bytes);
}
