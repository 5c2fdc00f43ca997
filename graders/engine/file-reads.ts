// A check may read or require any file, by any path. Its verdict can be reused only while those
// files stay the same, so the thread that runs checks notes each path that `fs` is given.

import childProcess from 'node:child_process';
import fs from 'node:fs';
import Module, { syncBuiltinESMExports } from 'node:module';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hashOf } from '../system/hash';

/** By absolute path, a hash of what was there. */
export type FileReads = Record<string, string>;

/** Stands among the paths when a check searches a tree or starts a program. It then always runs again. */
const UNKNOWN = '';
const READERS =
  /^(access|copyFile|cp|createReadStream|exists|lstat|open|openAsBlob|opendir|readdir|readFile|stat)(Sync)?$/;
const UNTRACEABLE = /^(exec|execFile|fork|glob|spawn)(Sync)?$/;

export function haveChanged(reads: FileReads): boolean {
  return Object.entries(reads).some(([path, hash]) => path === UNKNOWN || hashAt(path) !== hash);
}

/** Wraps `fs` for this thread. Gives a function that takes the reads since it was last called. */
export function watchReads(): () => FileReads | undefined {
  let reads: FileReads | undefined;
  let isPaused = false;
  const unwatched = <T>(action: () => T): T => {
    const was = isPaused;
    isPaused = true;
    try {
      return action();
    } finally {
      isPaused = was;
    }
  };
  const note = (path: string): void => {
    if (!isPaused && !isEngines(path)) (reads ??= {})[path] ??= unwatched(() => hashAt(path));
  };
  // What is read while the engine loads a module of its own is no read of the check's.
  const load = Module.prototype.require;
  Module.prototype.require = function (this: Module, name: string): unknown {
    const action = (): unknown => load.call(this, name);
    return isEngines(this.filename ?? '') ? unwatched(action) : action();
  };
  const notePath = (path: unknown, options: unknown): void => {
    if ((options as { recursive?: boolean } | undefined)?.recursive) note(UNKNOWN);
    if (path instanceof URL) note(fileURLToPath(path));
    else if (typeof path === 'string' || Buffer.isBuffer(path)) note(resolve(path.toString()));
  };
  for (const module of [fs, fs.promises, childProcess]) {
    beforeEachCall(module, READERS, notePath);
    beforeEachCall(module, UNTRACEABLE, () => note(UNKNOWN));
  }
  syncBuiltinESMExports();
  return () => {
    const taken = reads;
    reads = undefined;
    return taken;
  };
}

function beforeEachCall(module: object, names: RegExp, hear: (...args: unknown[]) => void): void {
  const functions = module as Record<string, (...args: unknown[]) => unknown>;
  for (const name of Object.keys(functions).filter((key) => names.test(key))) {
    functions[name] = new Proxy(functions[name] as (...args: unknown[]) => unknown, {
      apply: (real, self, args) => (hear(...args), Reflect.apply(real, self, args)),
    });
  }
}

const ENGINE_FOLDERS = [
  join(__dirname, '..') + sep,
  // The packages of a checkout, or those that an installed copy shares with others.
  join(__dirname, '..', '..', 'node_modules') + sep,
  ...(/^.*[\\/]node_modules[\\/]/.exec(__dirname) ?? []),
];

function isEngines(path: string): boolean {
  return ENGINE_FOLDERS.some((folder) => path.startsWith(folder));
}

/** A folder counts by the names in it. */
function hashAt(path: string): string {
  try {
    const stats = fs.statSync(path);
    if (stats.isDirectory()) return hashOf(fs.readdirSync(path).sort());
    return stats.isFile() ? hashOf(fs.readFileSync(path)) : 'no file';
  } catch {
    return 'absent';
  }
}
