// Finds classes and programs by name, loading no file but the one that holds the answer.

import type { Fault } from '../../../runtime/protocol/messages';
import { baseName, type DeclarationKind, isNamedAfter, type ModuleFile } from '../program';
import { findNamed } from './exports';
import { Refusal } from './failures';
import * as modules from './modules';
import { isObject } from './realm';
import { program } from './submission';

const searched = new Map<string, ModuleFile[]>();

/** The file to load for a class, if there is just one. */
export function homeOf(name: string): ModuleFile | undefined {
  const homes = candidates(name);
  return homes.length === 1 ? homes[0] : undefined;
}

/** A class, or the object that stands for a module of functions. */
export function find(name: string): object {
  const home = homeOf(name);
  const value = home && findNamed(modules.need(home), name)?.();
  if (!isObject(value)) throw new Refusal(missingClass(name));
  return value;
}

export function has(name: string): boolean {
  const home = homeOf(name);
  if (!home) return false;
  if (kindIn(home, name) === 'class') return true;
  const instance = modules.load(home);
  return instance.failure !== undefined || isObject(findNamed(instance, name)?.());
}

export function findProgram(name: string): ModuleFile | undefined {
  const homes = declaring(name, ['class']);
  return (
    program.files.find((file) => file.path === name) ??
    namedAfter(name) ??
    (homes.length === 1 ? homes[0] : undefined)
  );
}

export function missingProgram(name: string): Fault {
  const own = program.files.filter((file) => !file.fromCourse);
  const list = own.map((file) => file.shownAs).join(', ') || 'none';
  const message = `There is no program named ${name}. The files handed in are: ${list}.`;
  return {
    status: 'not-found',
    message,
    wanted: name,
    found: own.map((file) => baseName(file.path)),
  };
}

export function missingClass(name: string): Fault {
  const homes = candidates(name);
  if (homes.length > 1) {
    const list = homes.map((file) => file.shownAs).join(' and ');
    return {
      status: 'not-found',
      message: `${name} is declared in ${list}. Keep only one of them.`,
    };
  }
  const own = homes.length > 0 ? homes : program.files.filter((file) => !file.fromCourse);
  const namesIn = (file: ModuleFile): string[] =>
    file.declares
      .filter(([, kind]) => kind === 'class' || kind === 'function')
      .map(([seen]) => seen);
  const seen = own.map(
    (file) => `${file.shownAs} declares ${namesIn(file).join(', ') || 'no class or function'}.`,
  );
  const message = [`There is no class named ${name}.`, ...seen].join(' ');
  return {
    status: 'not-found',
    message,
    wanted: name,
    found: [...new Set(own.flatMap(namesIn))],
  };
}

function candidates(name: string): ModuleFile[] {
  let homes = searched.get(name);
  if (!homes) searched.set(name, (homes = search(name)));
  return homes;
}

function search(name: string): ModuleFile[] {
  const namesake = namedAfter(name);
  const kind = namesake && kindIn(namesake, name);
  if (namesake && kind && kind !== 'import') return [namesake];
  let homes = declaring(name, ['class', 'function']);
  if (homes.length === 0) homes = namesake ? [namesake] : declaring(name, ['variable']);
  for (const prefer of [
    (file: ModuleFile) => file.primary,
    (file: ModuleFile) => !file.exportsNothing,
  ]) {
    if (homes.some(prefer)) homes = homes.filter(prefer);
  }
  return homes;
}

function namedAfter(name: string): ModuleFile | undefined {
  const matches = program.files.filter((file) => isNamedAfter(file.path, name));
  return matches.find((file) => baseName(file.path) === name) ?? matches[0];
}

/** Of a source and the compiler's output of it, only the first counts. */
function declaring(name: string, kinds: (DeclarationKind | undefined)[]): ModuleFile[] {
  const all = program.files.filter((file) => kinds.includes(kindIn(file, name)));
  return all.filter(
    (file) => file === all.find((other) => baseName(other.path) === baseName(file.path)),
  );
}

function kindIn(file: ModuleFile, name: string): DeclarationKind | undefined {
  return file.declares.find(([declared]) => declared === name)?.[1];
}
