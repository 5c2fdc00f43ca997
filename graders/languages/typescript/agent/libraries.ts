// What can be imported beside the sources: Node's modules and, with a suite, mocha and chai, which
// win over any file; and the other files of the working folder, by their absolute paths.

import { isBuiltin } from 'node:module';
import { Script } from 'node:vm';
import type { Framework } from '../program';
import { loader } from './node-loader';
import { type Callable, pristine, world } from './realm';
import { program } from './submission';

const CHAI_STYLE = /^chai\/register-(assert|expect|should)(?:\.js)?$/;

/** What `import ... from 'mocha'` gives: `describe`, `it` and the hooks of the current suite. */
export let declarers: Record<string, unknown> = {};
let loadWithNode: (name: string) => object;
const factories = new Map<string, Callable>();
const loaded = new Map<string, object>();

export function install(load: typeof loadWithNode): void {
  loadWithNode = load;
  for (const [name, code] of Object.entries(program.framework ?? {})) {
    const script = new Script(`(function (module, require) {${code}\n})`, { filename: name });
    factories.set(name, script.runInThisContext() as Callable);
    // The first time takes the longest, and should not be in a student's time.
    evaluate(name as keyof Framework);
  }
  reset();
}

/** Plug-ins and settings, such as `chai.config`, must not pass from one test to the next. */
export function reset(): void {
  loaded.clear();
}

export function setDeclarers(current: typeof declarers): void {
  declarers = current;
}

export function has(specifier: string): boolean {
  return isBuiltin(specifier) || factories.has(specifier.replace(CHAI_STYLE, 'chai'));
}

export function get(name: string): object {
  if (name === 'mocha') return declarers;
  if (name.replace(CHAI_STYLE, 'chai') !== 'chai') return loadWithNode(name);
  const chai = evaluate('chai') as Record<string, Callable>;
  const style = CHAI_STYLE.exec(name)?.[1];
  if (style) Reflect.set(world, style, style === 'should' ? chai.should?.() : chai[style]);
  return chai;
}

/** Undefined unless some code has asked for it since the last reset. */
export function inUse(name: keyof Framework): object | undefined {
  return loaded.get(name);
}

export function evaluate(name: keyof Framework): object {
  if (!loaded.has(name)) {
    const module = { exports: new pristine.Object() };
    factories.get(name)?.(module, loader.load);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as object;
}
