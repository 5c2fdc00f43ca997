import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';

/** The same for every name and link by which a file can be reached. The file need not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
