import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/** Whether `path` is `folder` or lies in it. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A path that a person typed, in which `~` is their home folder, as in a shell. */
export function resolveTyped(base: string, typed: string): string {
  const path = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  return resolve(base, path.replace(/^~(?=[\\/]|$)/, homedir));
}
