// The parts of Node's CommonJS loader that tools such as ts-node rely on, and that its types omit.

import Module from 'node:module';
import { dirname, join } from 'node:path';

type Step = (
  specifier: string,
  parent?: { filename?: string | null },
  ...rest: unknown[]
) => unknown;

const internals = Module as unknown as {
  _cache: Record<string, NodeJS.Module | undefined>;
  _pathCache: Record<string, string>;
  _load: Step;
  _resolveFilename: Step;
};
const { _cache: cache, _pathCache: paths, _load: load, _resolveFilename: resolve } = internals;

export const loader = {
  cache,

  /** Node's own answer to a `require` of an absolute path or one of its modules. */
  load: (name: string): object => load.call(Module, name) as object,

  /** Node's own answer to `require.resolve` in a file. */
  resolve(specifier: string, filename: string): string | undefined {
    const parent = Object.assign(new Module(filename), {
      filename,
      paths: [join(dirname(filename), 'node_modules')],
    });
    try {
      return resolve.call(Module, specifier, parent) as string;
    } catch {
      return undefined;
    }
  },

  /** Puts `own` in the place of a step, for each file that `importerAt` knows. */
  intercept<Importer>(
    name: '_load' | '_resolveFilename',
    importerAt: (filename: string) => Importer | undefined,
    own: (importer: Importer, specifier: string) => unknown,
  ): void {
    const original = internals[name];
    internals[name] = (specifier, parent, ...rest) => {
      const importer =
        typeof specifier === 'string' && parent?.filename && importerAt(parent.filename);
      if (importer) return own(importer, specifier);
      return original.call(Module, specifier, parent, ...rest);
    };
  },

  forget(): void {
    for (const store of [cache, paths]) for (const key in store) delete store[key];
  },
};
