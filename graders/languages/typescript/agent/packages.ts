// The exercise's packages, which Node's own loader finds and runs.

import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RESOLVER_FILE } from '../program';
import { loader } from './node-loader';
import { program } from './submission';

const found = new Map<string, string | undefined>();

/** The file that a name such as `lodash/fp` means. */
export function resolve(specifier: string): string | undefined {
  const { packages } = program;
  if (!packages || !/^[@\w]/.test(specifier)) return undefined;
  if (!found.has(specifier)) {
    const resolver = join(packages, RESOLVER_FILE);
    const file = loader.resolve(specifier, resolver) ?? resolveAsImport(specifier, resolver);
    found.set(specifier, file && holds(file) ? file : undefined);
  }
  return found.get(specifier);
}

export function holds(path: string): boolean {
  return program.packages !== undefined && path.startsWith(program.packages + sep);
}

/** Some packages offer themselves to `import` alone. */
export function resolveAsImport(specifier: string, resolver: string): string | undefined {
  try {
    const url = (loader.load(resolver) as { resolve(name: string): string }).resolve(specifier);
    return loader.resolve(fileURLToPath(url), resolver);
  } catch {
    return undefined;
  }
}
