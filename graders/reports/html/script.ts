import { join } from 'node:path';

/** browser/ as one script: from its TypeScript in a checkout, and from the compiled files otherwise. */
export function pageScript(): string {
  const { buildSync } = require('esbuild') as typeof import('esbuild');
  return buildSync({
    absWorkingDir: join(__dirname, 'browser'),
    entryPoints: ['./main'],
    bundle: true,
    write: false,
    format: 'iife',
    target: 'es2020',
    tsconfigRaw: {},
    logLevel: 'silent',
  }).outputFiles[0]!.text;
}
