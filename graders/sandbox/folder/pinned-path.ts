import { chmodSync, closeSync, constants, fstatSync, lstatSync, openSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { sep, toNamespacedPath } from 'node:path';

// Linux only, and Node has no name for it. It opens nothing, so a FIFO cannot block it.
const O_PATH = 0o10000000;

/**
 * A file or folder that is known not to be a link.
 *
 * On Linux it is held by a descriptor, so `path` leads to the same thing whatever a guest renames
 * meanwhile. Elsewhere it is a checked name: the macOS sandbox lets a guest make no links at all.
 */
export class PinnedPath {
  readonly path: Buffer;
  readonly stats: Stats;
  private readonly descriptor?: number;

  constructor(path: string | Buffer) {
    if (process.platform === 'linux') {
      this.descriptor = openSync(path, O_PATH | constants.O_NOFOLLOW);
      this.path = Buffer.from(`/proc/self/fd/${this.descriptor}`);
      this.stats = fstatSync(this.descriptor);
    } else {
      // On Windows, the prefix allows a long path and a name such as aux.py.
      this.path = Buffer.from(typeof path === 'string' ? toNamespacedPath(path) : path);
      this.stats = lstatSync(path);
    }
    if (!this.stats.isSymbolicLink()) return;
    this.release();
    throw new Error('it is a link');
  }

  /** Names are bytes, because a guest's need not be valid text. */
  pathOf(name: string | Buffer): Buffer {
    return Buffer.concat([this.path, Buffer.from(sep), Buffer.from(name)]);
  }

  /** Holds an entry of this folder while `use` runs, with any permissions that a guest took away. */
  within<Result>(name: string | Buffer, use: (pinned: PinnedPath) => Result): Result {
    const pinned = new PinnedPath(this.pathOf(name));
    try {
      const needed = pinned.stats.isDirectory() ? 0o700 : 0o400;
      if ((pinned.stats.mode & needed) !== needed)
        chmodSync(pinned.path, pinned.stats.mode | needed);
      return use(pinned);
    } finally {
      pinned.release();
    }
  }

  release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}
