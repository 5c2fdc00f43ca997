import { types } from 'node:util';
import type { Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile } from '../program';
import { findDefault, findNamed, type Instance, offeredNames, type Reader } from './exports';
import * as guards from './guards';
import { isObject } from './realm';

/** Names that JavaScript itself tries on any object. */
const PROBES = ['then', 'toJSON', '__esModule'];

/**
 * What an `import` statement binds. A name is looked up on first use, which is when a file that is
 * broken, missing or waiting in a cycle is first needed; after that it is an ordinary getter.
 * A suite gets a placeholder for a name that cannot be had.
 */
export function namespaceOf(importer: ModuleFile, need: () => Instance, loaded?: Instance): object {
  const lookUp = (name: string): unknown => {
    let steady: Reader | undefined;
    const find = (): unknown => {
      const instance = need();
      const read = name === 'default' ? findDefault(instance, importer) : findNamed(instance, name);
      if (!read)
        return name in Object.prototype
          ? Reflect.get({}, name)
          : guards.raiseHere(lacks(instance, name));
      if (instance.module.loaded) steady = read;
      return read();
    };
    const value = importer.isSuite
      ? guards.orPlaceholder(importer, find, 'value', name)
      : guards.use(find());
    if (steady) Object.defineProperty(namespace, name, { get: steady, configurable: true });
    return value;
  };
  const lacks = (instance: Instance, name: string): Fault => {
    const found = offeredNames(instance);
    const what = name === 'default' ? 'a default export' : name;
    const has = found.length > 0 ? `It has ${found.join(', ')}.` : 'It declares nothing.';
    const message = `${importer.shownAs} imports ${what} from ${instance.file.shownAs}, which does not have it. ${has}`;
    return { status: 'not-found', message, wanted: name, found };
  };
  const get = (_: object, key: string | symbol): unknown =>
    typeof key === 'symbol' || PROBES.includes(key) ? undefined : lookUp(key);

  const namespace = Object.create(new Proxy({}, { get })) as object;
  const exports = loaded?.module.exports;
  for (const name of isObject(exports) ? Object.keys(exports) : []) {
    Object.defineProperty(namespace, name, {
      get: () => lookUp(name),
      enumerable: true,
      configurable: true,
    });
  }
  return namespace;
}

/** What `require` gives a suite: the exports themselves, and the namespace for what they lack. */
export function exportsWithin(exports: object, namespace: object): object {
  return new Proxy(exports, {
    get: (_, key) => Reflect.get(key in exports ? exports : namespace, key),
  });
}

/** The default export of a CommonJS module, or of a JSON file, is the whole of it, unless it was compiled from an ES module. */
export function libraryNamespace(library: unknown): object {
  if (types.isModuleNamespaceObject(library)) return library as object;
  if (isObject(library) && '__esModule' in library && 'default' in library) return library;
  return new Proxy(Object(library) as object, {
    get: (target, key) => (key === 'default' ? library : Reflect.get(target, key)),
  });
}
