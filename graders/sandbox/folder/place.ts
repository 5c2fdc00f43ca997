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
export class Place {
  private constructor(
    readonly path: Buffer,
    readonly stats: Stats,
    private readonly descriptor?: number,
  ) {}

  static hold(path: string | Buffer): Place {
    const place = Place.find(Buffer.from(path));
    if (!place.stats.isSymbolicLink()) return place;
    place.release();
    throw new Error('it is a link');
  }

  private static find(path: Buffer): Place {
    if (process.platform !== 'linux') return new Place(path, lstatSync(path));
    const descriptor = openSync(path, O_PATH | constants.O_NOFOLLOW);
    return new Place(Buffer.from(`/proc/self/fd/${descriptor}`), fstatSync(descriptor), descriptor);
  }

  /** Names are bytes, because a guest's need not be valid text. */
  pathOf(name: string | Buffer): Buffer {
    return Buffer.concat([this.path, Buffer.from('/'), Buffer.from(name)]);
  }

  /** Holds an entry of this folder while `use` runs, with any permissions that a guest took away. */
  within<Result>(name: string | Buffer, use: (place: Place) => Result): Result {
    const place = Place.hold(this.pathOf(name));
    try {
      const needed = place.stats.isDirectory() ? 0o700 : 0o400;
      if ((place.stats.mode & needed) !== needed) chmodSync(place.path, place.stats.mode | needed);
      return use(place);
    } finally {
      place.release();
    }
  }

  release(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}
