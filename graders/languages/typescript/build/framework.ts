// A guest cannot see the engine's packages, so mocha and chai travel with a suite, as text.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Framework } from '../program';
import { bundled } from '../../bundle';

/** Mocha's own entry brings its reporters and its command line, which each test would pay for. */
const ENTRIES: Record<keyof Framework, string> = {
  mocha: `
    export { Context } from './lib/context.js';
    export { bddInterface } from './lib/interfaces/bdd.js';
    export { Runner } from './lib/runner.js';
    export { Suite } from './lib/suite.js';`,
  chai: `export * from './index.js';`,
};

let known: Framework | undefined;

export async function framework(): Promise<Framework> {
  return (known ??= { mocha: await textOf('mocha'), chai: await textOf('chai') });
}

export function frameworkVersions(): string {
  const versionOf = (name: string): string =>
    `${name} ${(JSON.parse(manifestOf(name)) as { version: string }).version}`;
  return Object.keys(ENTRIES).map(versionOf).join(', ');
}

function manifestOf(name: string): string {
  return readFileSync(join(dirname(require.resolve(name)), 'package.json'), 'utf8');
}

async function textOf(name: keyof Framework): Promise<string> {
  const contents = ENTRIES[name];
  // Mocha's debug log is never on in a guest, and would load Node's network modules.
  const alias = { debug: 'data:text/javascript,export default () => () => {}' };
  const folder = await bundled(name, [manifestOf(name), contents, alias], {
    stdin: { contents, resolveDir: dirname(require.resolve(name)) },
    alias,
    entryNames: 'index',
    format: 'cjs',
    minifyWhitespace: true,
    banner: { js: '"use strict";' },
  });
  return readFileSync(join(folder, 'index.js'), 'utf8');
}
