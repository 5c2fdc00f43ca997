import { chmodSync, closeSync, constants, fstatSync, lstatSync, openSync } from 'node:fs';
import type { Stats } from 'node:fs';

// Linux only, and Node has no name for it. It opens nothing, so a FIFO cannot block it.
const O_PATH = 0o10000000;

/**
 * A file or folder that is known not to be a link.
 *
 * On Linux it is held by a descriptor, so `path` leads to the same thing whatever a guest renames
 * meanwhile. Elsewhere it is a checked name: the macOS sandbox lets a guest make no links at all.
 */
export class PinnedPath {
  private constructor(
    readonly path: Buffer,
    readonly stats: Stats,
    private readonly descriptor?: number,
  ) {}

  static hold(path: string | Buffer): PinnedPath {
    const pinned = PinnedPath.find(Buffer.from(path));
    if (!pinned.stats.isSymbolicLink()) return pinned;
    pinned.release();
    throw new Error('it is a link');
  }

  private static find(path: Buffer): PinnedPath {
    if (process.platform !== 'linux') return new PinnedPath(path, lstatSync(path));
    const descriptor = openSync(path, O_PATH | constants.O_NOFOLLOW);
    return new PinnedPath(
      Buffer.from(`/proc/self/fd/${descriptor}`),
      fstatSync(descriptor),
      descriptor,
    );
  }

  /** Names are bytes, because a guest's need not be valid text. */
  pathOf(name: string | Buffer): Buffer {
    return Buffer.concat([this.path, Buffer.from('/'), Buffer.from(name)]);
  }

  /** Holds an entry of this folder while `use` runs, with any permissions that a guest took away. */
  within<Result>(name: string | Buffer, use: (pinned: PinnedPath) => Result): Result {
    const pinned = PinnedPath.hold(this.pathOf(name));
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
