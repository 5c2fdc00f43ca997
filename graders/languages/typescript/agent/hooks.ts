// What a file's compiled code can ask of the agent.

import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Fault } from '../../../runtime/protocol/messages';
import type { Compiled, Hooks, Yield } from '../program';
import * as exchange from './exchange';
import type { Instance } from './exports';
import * as guards from './guards';
import * as imports from './imports';
import { missingMethod } from './members';
import * as modules from './modules';
import * as probes from './probes';
import * as statements from './statements';
import { isChild, program } from './submission';

/** Instrumented code looks here first, so that a loop pays for no call. */
let reached: Uint8Array | undefined;

export function resetCounters(): void {
  reached = undefined;
}

export function hooksFor(instance: Instance, compiled: Compiled, scope: statements.Scope): Hooks {
  const { file, module } = instance;
  const { filename } = module;
  // A child has nobody to tell of its counters.
  const counters = (reached ??= new Uint8Array(program.counters).fill(isChild ? 1 : 0));
  const attempt = (code: () => unknown, yields: Yield): unknown =>
    file.isSuite ? guards.orPlaceholder(file, code, yields) : guards.attempt(code, yields);
  return {
    meta: {
      get url() {
        return pathToFileURL(filename).href;
      },
      filename,
      dirname: dirname(filename),
      main: instance === modules.main,
      resolve: (specifier: string) => imports.urlOf(file, specifier),
    },
    reached: counters,
    reach: (counter) => {
      // Unwinding runs `catch` and `finally` blocks that a real exit would not.
      if (exchange.isStopped) return;
      exchange.notify({ reached: [counter] });
      counters[counter] = 1;
    },
    probes: probes.probesFor(file.path),
    declare: (bindings) => {
      instance.bindings = new Map(Array.from(bindings, (binding) => [binding[0], binding]));
    },
    import: (specifier) => imports.importNames(file, specifier),
    importForEffect: (specifier) =>
      guards.attempt(() => imports.importForEffect(file, specifier), 'nothing') as object,
    importLater: (specifier) => imports.importLater(file, String(specifier)),
    require: (specifier, variable) => imports.requireInto(file, specifier, variable),
    broken: (index) => guards.raise(compiled.faults[index] as Fault),
    at: (line) => statements.begin(scope, line),
    caught: guards.rethrowSignal,
    excuse: guards.excuse,
    use: (value) => (probes.isLooking ? value : guards.use(value)),
    having: (object, method) => {
      const fault = missingMethod(object, method);
      return fault ? guards.raiseHere(fault) : object;
    },
    attempt,
    attemptLater: guards.attemptLater,
    attemptRequire: (specifier, code, yields) => {
      const fault = imports.obstacle(file, specifier);
      return fault ? guards.placeholder(fault, yields) : attempt(code, yields);
    },
  };
}
