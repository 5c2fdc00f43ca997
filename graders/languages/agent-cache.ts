import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync } from 'node:fs';
import { readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BinaryFile } from '../model/exercise';
import { cacheFolder } from '../system/cache-folder';
import { hashOf } from '../system/hash';

/**
 * A folder that `fill` makes once for each `content`, and that any sandbox may read. Agents run
 * from such folders because the engine's own may lie inside a course, which a guest must not see.
 */
export async function cachedFolder(
  name: string,
  content: unknown,
  fill: (folder: string) => void | Promise<void>,
): Promise<string> {
  const parent = cacheFolder('agents');
  const folder = join(parent, `${name}-${hashOf(content).slice(0, 20)}`);
  if (existsSync(folder)) return folder;

  mkdirSync(parent, { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    await fill(draft);
    openToAll(draft);
    renameSync(draft, folder);
  } catch (error) {
    // Another run may have got there first, with the same content.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** The files directly in one of the engine's folders that end in any of `extensions`. */
export function readSources(folder: string, ...extensions: string[]): BinaryFile[] {
  return readdirSync(folder)
    .filter((name) => extensions.some((extension) => name.endsWith(extension)))
    .sort()
    .map((path) => ({ path, bytes: readFileSync(join(folder, path)) }));
}

// A guest may run as another user, whatever our umask is.
function openToAll(path: string): void {
  const isFolder = statSync(path).isDirectory();
  chmodSync(path, isFolder ? 0o755 : 0o644);
  if (isFolder) for (const name of readdirSync(path)) openToAll(join(path, name));
}
