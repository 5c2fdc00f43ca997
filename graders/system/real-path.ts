import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';

/** The canonical path, with links resolved. The file need not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
