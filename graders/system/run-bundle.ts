// What a built entry starts with: see scripts/bundles/. It loads before every command, so it stays small.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { lastingCacheFolder } from './cache-folder';
import { writeAtomically } from './write-atomically';

const SEAL_BYTES = 32;
const REACH_BYTES = 4;
/** In a longer run, V8 drops what it compiled for the start. */
const SHORT_RUN_SECONDS = 20;

interface Compiled {
  data: Buffer;
  /** How much of the bundle the run had loaded, as a count of its calls to `require`. */
  reach: number;
}

/** Runs it with what V8 compiled of it before. A run that reaches further adds to that. */
export function runBundle(path: string): void {
  const code = readFileSync(path);
  const store = lastingCacheFolder(`${basename(path, '.js')}-${cachedDataVersionTag()}`);
  const kept = store === undefined ? undefined : readCompiled(store, code);
  const source = `(function (require, module, __filename, __dirname) {${code.toString()}\n})`;
  const script = new Script(source, { filename: path, cachedData: kept?.data });

  const toBeat = kept && !script.cachedDataRejected ? kept.reach : -1;
  let reach = 0;
  process.once('exit', () => {
    if (store && reach > toBeat && process.uptime() < SHORT_RUN_SECONDS)
      writeCompiled(store, code, { data: script.createCachedData(), reach });
  });

  const load = createRequire(path);
  const loadAndCount = (name: string): unknown => {
    reach++;
    return load(name);
  };
  script.runInThisContext()(Object.assign(loadAndCount, load), {}, path, dirname(path));
}

/** V8 checks only the length of the source, and would run damaged data. */
function sealOf(code: Buffer, body: Buffer): Buffer {
  return createHash('sha256').update(code).update(body).digest();
}

function readCompiled(store: string, code: Buffer): Compiled | undefined {
  try {
    const bytes = readFileSync(store);
    const body = bytes.subarray(SEAL_BYTES);
    if (!sealOf(code, body).equals(bytes.subarray(0, SEAL_BYTES))) return undefined;
    return {
      data: body.subarray(0, -REACH_BYTES),
      reach: body.readUInt32BE(body.length - REACH_BYTES),
    };
  } catch {
    return undefined;
  }
}

function writeCompiled(store: string, code: Buffer, { data, reach }: Compiled): void {
  const body = Buffer.concat([data, Buffer.alloc(REACH_BYTES)]);
  body.writeUInt32BE(reach, data.length);
  try {
    writeAtomically(store, Buffer.concat([sealOf(code, body), body]));
  } catch {
    // The next run only compiles again.
  }
}
