// A zip from `hand-in` ends with a comment. By it, a later hand-in knows that it may replace the
// file, and a later check knows that a zip inside the work's folder is no second version of the work.

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFolder } from '../system/files';
import { hashOf } from '../system/hash';
import { realPath } from '../system/real-path';

const COMMENT = /Katabook hand-in(?: at (\w+))?$/;
const LONGEST_COMMENT = 128;

/**
 * Adds the comment to a zip that has none. `within` is the zip's path, if that lies in the work's
 * folder. The comment names that one place, so a copy that was uploaded is read like any zip.
 */
export function withHandInMark(zip: Uint8Array, within?: string): Buffer {
  const comment = `Katabook hand-in${within === undefined ? '' : ` at ${hashOf(realPlace(within))}`}`;
  const marked = Buffer.concat([zip, Buffer.from(comment)]);
  // A zip's last field is the length of its comment.
  marked.writeUInt16LE(comment.length, zip.length - 2);
  return marked;
}

export function isHandIn(path: string): boolean {
  return COMMENT.test(endOf(path));
}

export function isHandInOfItsFolder(path: string): boolean {
  const place = /\.zip$/i.test(path) ? COMMENT.exec(endOf(path))?.[1] : undefined;
  return place !== undefined && place === hashOf(realPlace(path));
}

/** An absolute path with its folders' links resolved, the same before and after the file is made. */
export function realPlace(path: string): string {
  const folder = dirname(path);
  if (folder === path) return path;
  return join(isFolder(folder) ? realPath(folder) : realPlace(folder), basename(path));
}

/** Empty for what cannot be read. */
function endOf(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const end = Buffer.alloc(LONGEST_COMMENT);
    const start = Math.max(0, fstatSync(descriptor).size - end.length);
    return end.toString('latin1', 0, readSync(descriptor, end, 0, end.length, start));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
