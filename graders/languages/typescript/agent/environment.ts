// Node as the student's code sees it: the globals and the built-in modules.

import type crypto from 'node:crypto';
import type fs from 'node:fs';
import { isBuiltin } from 'node:module';
import * as chance from './chance';
import * as channel from './channel';
import { shieldInput } from './child-input';
import * as streams from './input-streams';
import * as meter from './meter';
import { loader } from './node-loader';
import * as output from './output';
import * as packages from './packages';
import { type Callable, launcher, listOf, provide, replace, world } from './realm';
import * as shared from './shared-state';
import { redirectStandardFiles } from './standard-files';
import * as statements from './statements';
import * as timers from './timers';

/** A package gets these straight from Node, so they must be adapted before it loads. */
const ADAPTED = ['fs', 'readline', 'timers', 'crypto', 'child_process'];

const { cpuUsage } = process;
const builtIns = new Map<string, object>();
let argv: string[] = [];

export function install(): void {
  provide(world, 'crypto', () => (load('crypto') as typeof crypto).webcrypto);
  provide(process, 'argv', () => argv);
  replace(process, 'getBuiltinModule', (get) => (name: string) => get(name) && load(name));
  const bound =
    (schedule: Callable) =>
    (callback: Callable, ...args: unknown[]) =>
      schedule(statements.bind(callback), ...args);
  replace(process, 'nextTick', bound);
  replace(world, 'queueMicrotask', bound);
  // The other flags are V8's, which a worker thread would refuse.
  process.execArgv = listOf(['--require', launcher]);
}

/** With no program, `argv[1]` is a file that no guard for "am I the main program?" matches. */
export function setArguments(program = launcher, args: string[] = []): void {
  argv = listOf([process.execPath, program, ...args]);
}

/** One of Node's modules, or a file that is no source. */
export function load(specifier: string): object {
  if (!isBuiltin(specifier)) {
    // The build has not seen this code, and Node never unloads an ES module.
    if (!specifier.endsWith('.json')) shared.doubt();
    return packages.holds(specifier) ? loadPackage(specifier) : loader.load(specifier);
  }
  const name = specifier.replace(/^node:/, '');
  if (name === 'console') return output.currentConsole();
  let library = builtIns.get(name);
  if (!library) {
    library = loader.load(`node:${name}`);
    builtIns.set(name, library);
    adapt(name, library);
    shared.watchModule(name, library);
  }
  return library;
}

function loadPackage(file: string): object {
  if (file in loader.cache) return loader.load(file);
  channel.send({ importing: true });
  const start = cpuUsage();
  try {
    ADAPTED.forEach(load);
    return loader.load(file);
  } finally {
    const { user, system } = cpuUsage(start);
    channel.send({ importedMs: Math.round((user + system) / 1000) });
  }
}

function adapt(name: string, library: object): void {
  switch (name) {
    case 'fs':
      return redirectStandardFiles(library as typeof fs);
    case 'fs/promises':
      return void load('fs');
    case 'readline':
      load('readline/promises');
      return streams.watchReadline(library);
    case 'readline/promises':
      return streams.watchReadline(library);
    case 'timers':
      return void load('timers/promises');
    case 'timers/promises':
      return timers.watchPromises(library);
    case 'crypto':
      return chance.seedCrypto(library as typeof crypto);
    case 'cluster':
      return void load('child_process');
    case 'child_process':
      channel.share();
      meter.watchChildren(library);
      return shieldInput(library);
  }
}
