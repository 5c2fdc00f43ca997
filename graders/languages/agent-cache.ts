// Agents run from the user's cache, because the engine's own folder may lie inside a course, which
// a guest must not see. People and cleaners delete from a cache at any time, so none of it is trusted.

import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BinaryFile } from '../model/exercise';
import { cacheFolder } from '../system/cache-folder';
import { isFile } from '../system/files';
import { hashOf } from '../system/hash';
import { rename } from '../system/write-atomically';

/** In each folder: the names of its other files, and their hash. */
const CONTENTS = '.contents.json';

/** How damage is found. A folder of packages is too large to read at each start. */
type Check = 'bytes' | 'sizes';

/** The folders that were handed out, with the stamp that each had then. */
const inUse = new Map<string, string>();
let losses = 0;

/** A folder that any sandbox may read. `fill` makes it once for each `content`, and again after damage. */
export async function cachedFolder(
  name: string,
  content: unknown,
  fill: (folder: string) => void | Promise<void>,
  check: Check = 'bytes',
): Promise<string> {
  const folder = placeOf(name, content);
  if (!isWhole(folder, check)) {
    const draft = draftOf(folder);
    try {
      await fill(draft);
      publish(draft, folder, check);
    } finally {
      remove(draft);
    }
  }
  return handOut(folder);
}

/** The same, for files that are made without waiting. */
export function cachedFiles(name: string, content: unknown, make: () => BinaryFile[]): string {
  const folder = placeOf(name, content);
  if (!isWhole(folder, 'bytes')) {
    const draft = draftOf(folder);
    try {
      for (const { path, bytes } of make()) writeFileSync(join(draft, path), bytes);
      publish(draft, folder, 'bytes');
    } finally {
      remove(draft);
    }
  }
  return handOut(folder);
}

/** What `cachedFolder` would give without filling it. */
export function foundInCache(name: string, content: unknown, check: Check): string | undefined {
  const folder = placeOf(name, content);
  return isWhole(folder, check) ? folder : undefined;
}

/** It grows when a folder that was handed out is deleted or replaced. Whoever holds any must then ask again. */
export function cacheLosses(): number {
  if ([...inUse].some(([folder, stamp]) => stampOf(folder) !== stamp)) {
    inUse.clear();
    losses++;
  }
  return losses;
}

/** The files directly in one of the engine's folders that end in any of `extensions`. */
export function readSources(folder: string, ...extensions: string[]): BinaryFile[] {
  return readdirSync(folder)
    .filter((name) => extensions.some((extension) => name.endsWith(extension)))
    .sort()
    .map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));
}

function placeOf(name: string, content: unknown): string {
  return join(cacheFolder('agents'), `${name}-${hashOf(content).slice(0, 20)}`);
}

function handOut(folder: string): string {
  if (!inUse.has(folder)) inUse.set(folder, stampOf(folder) ?? 'gone already');
  return folder;
}

function stampOf(folder: string): string | undefined {
  try {
    const { ino, mtimeMs } = statSync(join(folder, CONTENTS));
    return `${ino} ${mtimeMs}`;
  } catch {
    return undefined;
  }
}

function hashOfFiles(folder: string, paths: string[], check: Check): string {
  const files = paths.map((path) => join(folder, path));
  if (check === 'sizes') return hashOf(files.map((file) => lstatSync(file).size).join());
  return hashOf(files.map((file) => readFileSync(file)));
}

function isWhole(folder: string, check: Check): boolean {
  try {
    const { paths, hash } = JSON.parse(readFileSync(join(folder, CONTENTS), 'utf8'));
    return hashOfFiles(folder, paths, check) === hash;
  } catch {
    return false;
  }
}

/** It also takes a damaged folder away: now, and in one step, since another run may soon put a sound one there. */
function draftOf(folder: string): string {
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    renameSync(folder, `${draft}.damaged`);
    remove(`${draft}.damaged`);
  } catch {
    // There was none.
  }
  return draft;
}

function publish(draft: string, folder: string, check: Check): void {
  const names = readdirSync(draft, { recursive: true, encoding: 'utf8' });
  const paths = names.filter((name) => isFile(join(draft, name)));
  writeFileSync(
    join(draft, CONTENTS),
    JSON.stringify({ paths, hash: hashOfFiles(draft, paths, check) }),
  );
  // A guest may run as another user, whatever our umask is.
  for (const path of ['.', CONTENTS, ...names].map((name) => join(draft, name))) {
    const stats = lstatSync(path);
    if (!stats.isSymbolicLink())
      chmodSync(path, stats.isFile() && !(stats.mode & 0o100) ? 0o644 : 0o755);
  }
  try {
    rename(draft, folder);
  } catch (error) {
    // Another run may have got there first, with the same content.
    if (!isWhole(folder, check)) throw error;
  }
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}
