import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { isFile } from './files';
import { temporaryPathFor } from './write-atomically';

/** Like `writeAtomically`, with one piece in memory at a time. A file that is the same is left alone. */
export function writeInPieces(path: string, pieces: Iterable<string>): void {
  const temporary = temporaryPathFor(path);
  try {
    if (!fill(temporary, pieces, path)) renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Writes the temporary file, and returns whether it equals `existing`. */
function fill(temporary: string, pieces: Iterable<string>, existing: string): boolean {
  const target = openSync(temporary, 'w');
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
