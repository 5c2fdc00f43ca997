// What can be imported beside the sources: Node's modules and, with a suite, mocha and chai, which
// win over any file; and the other files of the working folder, by their absolute paths.

import { isBuiltin } from 'node:module';
import { Script } from 'node:vm';
import { type Framework, isFault } from '../program';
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
  if (!program.framework) return;
  // The first time takes the longest, and should not be in a student's time.
  evaluate('mocha');
  if (program.files.some(({ compiled }) => !isFault(compiled) && compiled.code.includes('chai')))
    evaluate('chai');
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
  return (
    isBuiltin(specifier) ||
    Object.hasOwn(program.framework ?? {}, specifier.replace(CHAI_STYLE, 'chai'))
  );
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
    factoryOf(name)(module, loader.load);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as object;
}

function factoryOf(name: keyof Framework): Callable {
  if (!factories.has(name)) {
    const source = `(function (module, require) {${program.framework?.[name] ?? ''}\n})`;
    factories.set(name, new Script(source, { filename: name }).runInThisContext() as Callable);
  }
  return factories.get(name) as Callable;
}
