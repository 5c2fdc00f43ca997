import { accessSync, constants, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { homeFolder } from './home';

/** A path in the user's cache. Everything there can be made again. */
export function cacheFolder(name: string): string {
  return join(lastingCache() ?? throwawayCache(), name);
}

/** Undefined where there is no cache that can be written and outlives this process. */
function lastingCache(): string | undefined {
  const system = systemCache();
  const preferred = process.env.KATABOOK_CACHE || (system && join(system, 'katabook'));
  // A class path cannot name a folder that has its separator in it.
  if (!preferred || preferred.includes(delimiter)) return undefined;
  try {
    mkdirSync(preferred, { recursive: true, mode: 0o700 });
    accessSync(preferred, constants.W_OK);
    return realpathSync(preferred);
  } catch {
    return undefined;
  }
}

function systemCache(): string | undefined {
  const home = homeFolder();
  if (process.platform === 'darwin') return home && join(home, 'Library', 'Caches');
  // On Windows too: what the Store's Python writes under AppData goes to a private copy.
  return process.env.XDG_CACHE_HOME || (home && join(home, '.cache'));
}

let throwaway: string | undefined;

// The name is random, since another user could create a fixed one in the temporary folder first.
function throwawayCache(): string {
  if (!throwaway) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-cache-')));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    throwaway = folder;
  }
  return throwaway;
}
