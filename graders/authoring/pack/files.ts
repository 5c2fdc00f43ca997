import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync, type Zippable } from 'fflate';
import type { BinaryFile } from '../../model/exercise';

export interface PackFile extends BinaryFile {
  executable?: true;
}

const UNIX = 3;
const REGULAR_FILE = 0o100000;

export function textFile(path: string, text: string): PackFile {
  return { path, bytes: Buffer.from(text) };
}

export function script(path: string, text: string): PackFile {
  return { ...textFile(path, text), executable: true };
}

export function under(folder: string, files: PackFile[]): PackFile[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

/** `wanted` is asked about folders too, by their paths from `root`. */
export function readTree(root: string, wanted: (path: string) => boolean, from = ''): PackFile[] {
  return readdirSync(join(root, from))
    .sort()
    .map((name) => from + name)
    .filter(wanted)
    .flatMap((path) =>
      statSync(join(root, path)).isDirectory()
        ? readTree(root, wanted, `${path}/`)
        : [{ path, bytes: readFileSync(join(root, path)) }],
    );
}

export function writeTree(root: string, files: PackFile[]): void {
  for (const { path, bytes, executable } of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
    if (executable) chmodSync(join(root, path), 0o755);
  }
}

export async function inScratchFolder<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-pack-')));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same files always give the same bytes. */
export function zipOf(files: PackFile[]): Uint8Array {
  const entries: Zippable = {};
  for (const { path, bytes, executable } of files) {
    const mode = REGULAR_FILE | (executable ? 0o755 : 0o644);
    entries[path] = [bytes, { os: UNIX, attrs: mode * 0x10000 }];
  }
  // A zip holds local times, so a local time is the same in every zone.
  return zipSync(entries, { level: 3, mtime: new Date(2000, 0, 1, 12) });
}
