import { chmodSync, chownSync, closeSync, constants, fchownSync, lstatSync } from 'node:fs';
import { mkdirSync, openSync, readdirSync, readSync, rmdirSync, statfsSync } from 'node:fs';
import { fchmodSync, fstatSync, unlinkSync, writeFileSync } from 'node:fs';
import { GraderFault, messageOf } from '../../model/errors';
import type { BinaryFile } from '../../model/exercise';
import { withPossibleNames } from '../windows/names';
import type { PinnedPath } from './pinned-path';

// Every entry counts as a block at least, so that empty files fill the folder too.
const BLOCK = 4096;
// Past these limits, starting a new guest is cheaper than cleaning the folder.
const MAX_DEPTH = 64;
const MAX_CLEARED = 10_000;
// Modes are set explicitly, so that the grader's umask makes no difference to a part.
// Windows shows one mode for all that can be written.
const [FILE_MODE, FOLDER_MODE] = process.platform === 'win32' ? [0o666, 0o666] : [0o644, 0o755];

export interface FolderOptions {
  guestPath: string;
  diskMB: number;
  /** Whether it is a whole file system, whose own figures say how full it is. */
  ownFileSystem: boolean;
  /** The guest's user and group, where they are not ours. */
  owner?: number;
  /** Without a file system of its own: the size of removed files that the guest keeps open. */
  removedBytes?: () => number;
}

/**
 * A working folder that a hostile guest may be changing at this very moment. No method follows a
 * link that the guest made, and all of them still work after the guest has died, until it is closed.
 */
export class GuardedFolder {
  /** The path that the guest knows it by. */
  readonly guestPath: string;
  private readonly limit: number;
  private held: PinnedPath | undefined;

  constructor(
    root: PinnedPath,
    private readonly options: FolderOptions,
  ) {
    this.held = root;
    this.guestPath = options.guestPath;
    this.limit = Math.ceil(options.diskMB * 2 ** 20);
    if (options.owner !== undefined) chownSync(root.path, options.owner, options.owner);
  }

  /** A path that ends in `/` is a folder. */
  write(files: BinaryFile[]): void {
    for (const { path, bytes } of withPossibleNames(files)) {
      try {
        const names = [...namesIn(path), ...(path.endsWith('/') ? [''] : [])];
        this.writeEntry(this.root(), names, bytes);
      } catch (error) {
        const cause =
          codeOf(error) === 'ENOSPC'
            ? `it does not fit in ${this.options.diskMB} MB. Raise diskMB under limits`
            : (codeOf(error) ?? messageOf(error));
        throw new GraderFault(`Cannot put ${path} in the working folder: ${cause}.`);
      }
    }
  }

  /** Undefined unless it is a regular file. Never more than the disk limit. */
  read(path: string): Uint8Array | undefined {
    try {
      return this.readEntry(this.root(), namesIn(path));
    } catch (error) {
      // A file that we failed to read must not pass for one that was never written.
      if (!['EMFILE', 'ENFILE', 'ENOMEM', 'EIO'].includes(codeOf(error) ?? '')) return undefined;
      throw new GraderFault(`Cannot read ${path} in the working folder: ${codeOf(error)}.`);
    }
  }

  /** Every regular file and folder in it, as `write` takes them. */
  readAll(): BinaryFile[] {
    const walk = (folder: PinnedPath, prefix: string, depth: number): BinaryFile[] =>
      namesOf(folder).flatMap((name) => {
        const path = `${prefix}${name.toString()}`;
        if (lstatSync(folder.pathOf(name), { throwIfNoEntry: false })?.isDirectory() !== true) {
          const bytes = this.read(path);
          return bytes ? [{ path, bytes }] : [];
        }
        if (depth >= MAX_DEPTH) return [];
        const inner = folder.within(name, (pinned) => walk(pinned, `${path}/`, depth + 1));
        return [{ path: `${path}/`, bytes: new Uint8Array() }, ...inner];
      });
    return walk(this.root(), '', 0);
  }

  /** Leaves just these files in it. False when that cannot be done safely, so that a new guest is needed. */
  reset(files: BinaryFile[]): boolean {
    const wanted = new Map(withPossibleNames(files).map(({ path, bytes }) => [path, bytes]));
    try {
      const { ownFileSystem, removedBytes = () => 0 } = this.options;
      // With no sandbox, a guest can remove or replace the folder itself.
      if (!ownFileSystem && lstatSync(this.guestPath).ino !== this.held?.stats.ino) return false;
      const keptBytes = prune(this.root(), '', wanted, { entries: MAX_CLEARED });
      // A removed file keeps its room for as long as the guest has it open.
      const slack = this.limit / 16;
      if (ownFileSystem ? this.holds(keptBytes + slack) : removedBytes() >= slack) return false;
    } catch {
      return false;
    }
    this.write([...wanted].map(([path, bytes]) => ({ path, bytes })));
    return true;
  }

  isFull(): boolean {
    return this.holds(this.limit);
  }

  /** Whether it is so far past the limit, with no cap from the kernel, that the guest must be stopped. */
  isOverflowing(): boolean {
    return this.holds(2 * this.limit);
  }

  release(): void {
    this.held?.release();
    this.held = undefined;
  }

  private root(): PinnedPath {
    // A released descriptor's number may have been reused for another guest's folder.
    if (!this.held) throw new Error('it is closed');
    chmodSync(this.held.path, 0o700);
    return this.held;
  }

  private holds(bytes: number): boolean {
    if (!this.held) return false;
    if (!this.options.ownFileSystem) {
      const room = { bytes: bytes - (this.options.removedBytes?.() ?? 0) };
      measure(this.held, 0, room);
      return room.bytes <= 0;
    }
    const { blocks, bfree, bsize, files, ffree } = statfsSync(this.held.path);
    return Math.max((blocks - bfree) * bsize, (files - ffree - 1) * BLOCK) >= bytes;
  }

  private writeEntry(folder: PinnedPath, [name, ...rest]: string[], bytes: Uint8Array): void {
    if (name === '') return;
    const { owner } = this.options;
    const path = folder.pathOf(name!);
    const isFolder = lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
    if (rest.length > 0 && isFolder) {
      return folder.within(name!, (inner) => this.writeEntry(inner, rest, bytes));
    }
    if (isFolder !== undefined) remove(folder, Buffer.from(name!), 0, { entries: MAX_CLEARED });
    if (rest.length > 0) {
      mkdirSync(path);
      return folder.within(name!, (inner) => {
        chmodSync(inner.path, FOLDER_MODE);
        if (owner !== undefined) chownSync(inner.path, owner, owner);
        this.writeEntry(inner, rest, bytes);
      });
    }
    // Exclusive creation follows no link.
    const descriptor = openSync(path, 'wx');
    try {
      fchmodSync(descriptor, FILE_MODE);
      if (owner !== undefined) fchownSync(descriptor, owner, owner);
      writeFileSync(descriptor, bytes);
    } finally {
      closeSync(descriptor);
    }
  }

  private readEntry(folder: PinnedPath, [name, ...rest]: string[]): Uint8Array | undefined {
    return folder.within(name!, (pinned) => {
      if (rest.length > 0) return this.readEntry(pinned, rest);
      if (!pinned.stats.isFile()) return undefined;
      const descriptor = openSync(pinned.path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
      try {
        const bytes = Buffer.alloc(Math.min(pinned.stats.size, this.limit));
        let length = 0;
        for (let got = -1; got !== 0 && length < bytes.length; length += got) {
          got = readSync(descriptor, bytes, length, bytes.length - length, length);
        }
        return bytes.subarray(0, length);
      } finally {
        closeSync(descriptor);
      }
    });
  }
}

/**
 * Deletes everything that differs from `wanted`, and removes the unchanged files from `wanted`.
 * Returns their disk usage. Most parts change nothing, and reading is cheaper than writing.
 */
function prune(
  folder: PinnedPath,
  prefix: string,
  wanted: Map<string, Uint8Array>,
  budget: { entries: number },
): number {
  let keptBytes = 0;
  for (const name of namesOf(folder)) {
    const path = `${prefix}${name.toString()}`;
    const bytes = wanted.get(path);
    if (bytes && isUnchanged(folder.pathOf(name), bytes)) {
      wanted.delete(path);
      keptBytes += roomFor(bytes.length);
    } else if (
      !bytes &&
      [...wanted.keys()].some((other) => other.startsWith(`${path}/`)) &&
      lstatSync(folder.pathOf(name)).mode === (constants.S_IFDIR | FOLDER_MODE)
    ) {
      keptBytes += BLOCK + folder.within(name, (inner) => prune(inner, `${path}/`, wanted, budget));
    } else {
      remove(folder, name, 0, budget);
    }
  }
  return keptBytes;
}

function isUnchanged(path: Buffer, bytes: Uint8Array): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (stats.mode !== (constants.S_IFREG | FILE_MODE) || stats.size !== bytes.length) return false;
    const found = Buffer.allocUnsafe(bytes.length);
    return stats.nlink === 1 && readSync(descriptor, found) === bytes.length && found.equals(bytes);
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** How much of a working folder these files take. */
export function diskUsageOf(files: { bytes: { length: number } }[]): number {
  return files.reduce((sum, { bytes }) => sum + roomFor(bytes.length), 0);
}

function roomFor(size: number): number {
  return Math.max(1, Math.ceil(size / BLOCK)) * BLOCK;
}

// Neither unlink nor rmdir follows its last name, and `folder` pins the names before it.
function remove(
  folder: PinnedPath,
  name: Buffer,
  depth: number,
  budget: { entries: number },
): void {
  if (depth > MAX_DEPTH || --budget.entries < 0) throw new Error('there is too much to remove');
  const path = folder.pathOf(name);
  if (!lstatSync(path).isDirectory()) return unlinkSync(path);
  folder.within(name, (inner) => {
    for (const child of namesOf(inner)) remove(inner, child, depth + 1, budget);
  });
  rmdirSync(path);
}

// Subtracts the folder's disk usage from `room`, and stops at zero.
function measure(folder: PinnedPath, depth: number, room: { bytes: number }): void {
  if (depth > MAX_DEPTH) room.bytes = 0;
  try {
    for (const name of namesOf(folder)) {
      if (room.bytes <= 0) return;
      const stats = lstatSync(folder.pathOf(name), { throwIfNoEntry: false });
      room.bytes -= roomFor(stats?.size ?? 0);
      if (stats?.isDirectory()) folder.within(name, (inner) => measure(inner, depth + 1, room));
    }
  } catch {
    // The guest removed it while we looked.
  }
}

function namesOf(folder: PinnedPath): Buffer[] {
  return readdirSync(folder.path, { encoding: 'buffer' });
}

function namesIn(path: string): string[] {
  const names = path.split('/').filter((name) => name !== '' && name !== '.');
  const reserved = process.platform === 'win32' ? /[\0\\:]/ : /\0/;
  if (names.length === 0 || path.startsWith('/') || names.includes('..') || reserved.test(path)) {
    throw new Error('that is not a path inside it');
  }
  return names;
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
