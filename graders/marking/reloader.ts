// Reads files again when they change. If one has become unreadable, its last good reading stays.

import { statSync } from 'node:fs';
import { CourseError, UsageError } from '../model/errors';

/** Changes whenever one of the files does. */
export function stampOf(paths: string[]): string {
  const stats = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return stats
    .map((each, index) => [paths[index], each?.ino, each?.size, each?.ctimeMs, each?.mtimeMs])
    .join();
}

export class Reloader {
  /** By the name that each group of files is read under. */
  readonly stamps = new Map<string, string>();
  readonly errors = new Map<string, CourseError | UsageError>();

  /** Gives whether it read. */
  async ifChanged(name: string, paths: string[], read: () => unknown): Promise<boolean> {
    const stamp = stampOf(paths);
    if (this.stamps.get(name) === stamp) return false;
    this.stamps.set(name, stamp);
    await this.attempt(name, read);
    return true;
  }

  async attempt(name: string, read: () => unknown): Promise<void> {
    this.errors.delete(name);
    try {
      await read();
    } catch (error) {
      if (error instanceof CourseError || error instanceof UsageError)
        return void this.errors.set(name, error);
      // A file may have gone while it was being read, so the next time all is read again.
      this.stamps.clear();
      throw error;
    }
  }
}
