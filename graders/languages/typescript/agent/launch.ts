// The agent lives in a context of its own, with its own Array, Map and JSON, so that nothing a
// student does to the globals or to the built-in prototypes can reach it. The student's code gets
// the main context, where Node's modules behave as they do in any program.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, runInContext } from 'node:vm';

// A context looks its globals up slowly, so the busiest become local variables.
const header = `(function (require, process, Buffer, studentGlobal, launcherPath) {
  const { Array, JSON, Map, Math, Number, Object, Promise, Reflect, Set, String } = globalThis;`;
const source = `${header}{${readFileSync(join(__dirname, 'katabook-main.cjs'), 'utf8')}\n}})`;
const start = runInContext(source, createContext(), 'katabook-agent');
start(require, process, Buffer, globalThis, __filename);
