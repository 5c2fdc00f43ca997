import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unwritable } from '../../system/files';

/** Contents by path in the course. */
export type NewFiles = Map<string, string | Uint8Array>;

/**
 * Writes the files that do not exist, and gives the paths of those that do. If one cannot be
 * written, whatever was made before it is removed again.
 */
export function createFiles(course: string, files: NewFiles): string[] {
  const kept: string[] = [];
  const made: string[] = [];
  for (const [path, content] of files) {
    const target = join(course, path);
    try {
      const newFolder = mkdirSync(dirname(target), { recursive: true });
      if (newFolder) made.push(newFolder);
      if (lstatSync(target, { throwIfNoEntry: false })) kept.push(path);
      else {
        made.push(target);
        writeFileSync(target, content, { flag: 'wx' });
      }
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      // Another process has just created the file, so do not remove it.
      if (code === 'EEXIST' && syscall === 'open') made.pop();
      for (const each of made) rmSync(each, { recursive: true, force: true });
      throw unwritable(target, error, 'Choose another folder.');
    }
  }
  return kept;
}
