import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

/** A path in the user's cache. Everything there can be made again. */
export function cacheFolder(name: string): string {
  const preferred = process.env.KATABOOK_CACHE || join(systemCache(), 'katabook');
  try {
    mkdirSync(preferred, { recursive: true, mode: 0o700 });
    accessSync(preferred, constants.W_OK);
    return join(realpathSync(preferred), name);
  } catch {
    return join(throwawayCache(), name);
  }
}

function systemCache(): string {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || homedir();
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

let throwaway: string | undefined;

// A fixed name under the shared temporary folder could be planted by another user.
function throwawayCache(): string {
  if (!throwaway) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-cache-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    throwaway = folder;
  }
  return throwaway;
}
