import type { Fault } from '../../../runtime/protocol/messages';
import { baseName, type DeclarationKind, isNamedAfter, type ModuleFile } from '../program';
import { findNamed } from './exports';
import { Refusal } from './failures';
import type { Modules } from './modules';
import { isObject } from './realm';

/** Finds classes and programs by name, loading no file but the one that holds the answer. */
export class Classes {
  private readonly homes = new Map<string, ModuleFile[]>();

  constructor(private readonly modules: Modules) {}

  private get files(): ModuleFile[] {
    return this.modules.program.files;
  }

  /** The file to load for a class, if there is just one. */
  homeOf(name: string): ModuleFile | undefined {
    const homes = this.candidates(name);
    return homes.length === 1 ? homes[0] : undefined;
  }

  /** A class, or the object that stands for a module of functions. */
  find(name: string): object {
    const home = this.homeOf(name);
    const value = home && findNamed(this.modules.need(home), name)?.();
    if (!isObject(value)) throw new Refusal(this.missingClass(name));
    return value;
  }

  has(name: string): boolean {
    const home = this.homeOf(name);
    if (!home) return false;
    if (kindIn(home, name) === 'class') return true;
    const instance = this.modules.load(home);
    return instance.failure !== undefined || isObject(findNamed(instance, name)?.());
  }

  program(name: string): ModuleFile | undefined {
    const declaring = this.declaring(name, ['class']);
    return (
      this.files.find((file) => file.path === name) ??
      this.namedAfter(name) ??
      (declaring.length === 1 ? declaring[0] : undefined)
    );
  }

  missingProgram(name: string): Fault {
    const own = this.files.filter((file) => !file.fromCourse);
    const list = own.map((file) => file.shownAs).join(', ') || 'none';
    const message = `There is no program named ${name}. The files handed in are: ${list}.`;
    return {
      status: 'not-found',
      message,
      wanted: name,
      found: own.map((file) => baseName(file.path)),
    };
  }

  missingClass(name: string): Fault {
    const homes = this.candidates(name);
    if (homes.length > 1) {
      const list = homes.map((file) => file.shownAs).join(' and ');
      return {
        status: 'not-found',
        message: `${name} is declared in ${list}. Keep only one of them.`,
      };
    }
    const own = homes.length > 0 ? homes : this.files.filter((file) => !file.fromCourse);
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

  private candidates(name: string): ModuleFile[] {
    let homes = this.homes.get(name);
    if (!homes) this.homes.set(name, (homes = this.search(name)));
    return homes;
  }

  private search(name: string): ModuleFile[] {
    const namesake = this.namedAfter(name);
    const kind = namesake && kindIn(namesake, name);
    if (namesake && kind && kind !== 'import') return [namesake];
    let homes = this.declaring(name, ['class', 'function']);
    if (homes.length === 0) homes = namesake ? [namesake] : this.declaring(name, ['variable']);
    for (const prefer of [
      (file: ModuleFile) => file.primary,
      (file: ModuleFile) => !file.exportsNothing,
    ]) {
      if (homes.some(prefer)) homes = homes.filter(prefer);
    }
    return homes;
  }

  private namedAfter(name: string): ModuleFile | undefined {
    const matches = this.files.filter((file) => isNamedAfter(file.path, name));
    return matches.find((file) => baseName(file.path) === name) ?? matches[0];
  }

  /** Of a source and the compiler's output of it, only the first counts. */
  private declaring(name: string, kinds: (DeclarationKind | undefined)[]): ModuleFile[] {
    const all = this.files.filter((file) => kinds.includes(kindIn(file, name)));
    return all.filter(
      (file) => file === all.find((other) => baseName(other.path) === baseName(file.path)),
    );
  }
}

function kindIn(file: ModuleFile, name: string): DeclarationKind | undefined {
  return file.declares.find(([declared]) => declared === name)?.[1];
}
