import type { Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile } from '../program';
import { findDefault, findNamed, type Instance, offeredNames } from './exports';
import { isObject } from './realm';

/** Names that JavaScript itself tries on any object. */
const PROBES = ['then', 'toJSON', '__esModule'];

/**
 * What an `import` statement binds. A name is looked up on first use, which is when a file that is
 * broken, missing or waiting in a cycle is first needed; after that it is an ordinary getter.
 * `shield` may give something else for a name that cannot be had.
 */
export function namespaceOf(
  importer: ModuleFile,
  need: () => Instance,
  raise: (fault: Fault) => never,
  loaded?: Instance,
  shield: (read: () => unknown, name: string) => unknown = (read) => read(),
): object {
  const lookUp = (name: string): unknown => shield(() => valueOf(name), name);
  const valueOf = (name: string): unknown => {
    const instance = need();
    const read = name === 'default' ? findDefault(instance, importer) : findNamed(instance, name);
    if (!read)
      return name in Object.prototype ? Reflect.get({}, name) : raise(lacks(instance, name));
    if (instance.module.loaded)
      Object.defineProperty(namespace, name, { get: read, configurable: true });
    return read();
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

export function builtInNamespace(library: object): object {
  return new Proxy(library, {
    get: (_, key) => (key === 'default' ? library : Reflect.get(library, key)),
  });
}
