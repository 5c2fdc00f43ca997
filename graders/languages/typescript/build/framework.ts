// A guest cannot see the engine's packages, so mocha and chai travel with a suite, as text.

import { build as bundle, version as esbuildVersion } from 'esbuild';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GraderFault, messageOf } from '../../../model/errors';
import type { Compiler } from '../../../system/esbuild';
import { cachedFolder } from '../../agent-cache';
import type { Framework } from '../program';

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

export async function framework(compiler: Compiler): Promise<Framework> {
  try {
    return (known ??= {
      mocha: await bundled(compiler, 'mocha'),
      chai: await bundled(compiler, 'chai'),
    });
  } catch (error) {
    throw new GraderFault(`Mocha could not be prepared: ${messageOf(error)}`);
  }
}

export function frameworkVersions(): string {
  const versionOf = (name: string): string =>
    `${name} ${(JSON.parse(manifestOf(name)) as { version: string }).version}`;
  return Object.keys(ENTRIES).map(versionOf).join(', ');
}

function manifestOf(name: string): string {
  return readFileSync(join(dirname(require.resolve(name)), 'package.json'), 'utf8');
}

async function bundled(compiler: Compiler, name: keyof Framework): Promise<string> {
  const resolveDir = dirname(require.resolve(name));
  const manifest = manifestOf(name);
  const contents = ENTRIES[name];
  const folder = await cachedFolder(name, [esbuildVersion, manifest, contents], async (draft) => {
    await compiler.run(() =>
      bundle({
        stdin: { contents, resolveDir },
        outfile: join(draft, 'index.js'),
        bundle: true,
        platform: 'node',
        format: 'cjs',
        target: 'node20',
        minifyWhitespace: true,
        banner: { js: '"use strict";' },
        logLevel: 'silent',
      }),
    );
  });
  return readFileSync(join(folder, 'index.js'), 'utf8');
}
