// The agent lives in a context of its own, with its own Array, Map and JSON, so that nothing a
// student does to the globals or to the built-in prototypes can reach it. The student's code gets
// the main context, where Node's modules behave as they do in any program.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';

// A context looks its globals up slowly, so the busiest become local variables.
const header = `(function (require, process, Buffer, studentGlobal, launcherPath) {
  const { Array, JSON, Map, Math, Number, Object, Promise, Reflect, Set, String } = globalThis;`;
const source = `${header}{${readFileSync(join(__dirname, 'katabook-main.cjs'), 'utf8')}\n}})`;
const filename = 'katabook-agent';
const compiled = join(__dirname, 'main.compiled');

if (process.argv[2] === '--compile') {
  // Every function is compiled now, once. V8 takes the result only under the flags that it was saved with.
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  writeFileSync(compiled, script.createCachedData());
} else {
  const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined;
  const start = new Script(source, { filename, cachedData }).runInContext(createContext());
  start(require, process, Buffer, globalThis, __filename);
}
