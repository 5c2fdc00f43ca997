// The types that let an editor, or tsc, read checks files in a course that has no packages.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile } from '../../system/files';

/** The modules that checks files use: the package that has each one's types, and their file. */
const BORROWED: Record<string, [from: string, file: string]> = {
  chai: ['@types/chai', 'index.d.ts'],
  'deep-eql': ['@types/deep-eql', 'index.d.ts'],
  'assertion-error': ['assertion-error', 'index.d.ts'],
  mocha: ['@types/mocha', 'index.d.ts'],
  'fast-check': ['fast-check', 'lib/cjs/fast-check.d.ts'],
};

const GLOBALS = `// What checks files have of Node, whose own types are too large to copy into a course.
declare module 'node:*';
declare const __dirname: string;
declare const console: Record<'log' | 'info' | 'warn' | 'error', (...values: unknown[]) => void>;
declare function structuredClone<T>(value: T): T;
`;

/** The build saves the type files here, since some come from development dependencies. */
const KEPT = join(__dirname, 'types.json');

/** Texts by path, where a module's types are in `<module>.d.ts`. */
export function typeFiles(): Record<string, string> {
  if (isFile(KEPT)) return JSON.parse(readFileSync(KEPT, 'utf8')) as Record<string, string>;

  const files: Record<string, string> = {
    'globals.d.ts': GLOBALS,
    'katabook/checks.d.ts': declarationsOf(join(__dirname, '..', '..', 'checks.ts')),
  };
  for (const [name, [from, file]] of Object.entries(BORROWED)) {
    const folder = packageFolder(from);
    files[`${name}.d.ts`] = readFileSync(join(folder, file), 'utf8');
    files[`${name}.LICENSE`] = readFileSync(join(folder, 'LICENSE'), 'utf8');
  }
  return files;
}

function declarationsOf(fileName: string): string {
  const { transpileDeclaration } = require('typescript') as typeof import('typescript');
  const { outputText } = transpileDeclaration(readFileSync(fileName, 'utf8'), { fileName });
  // A course has no @types folder for a reference to be found in.
  return outputText.replace(/^\/\/\/ <reference .*\s+/gm, '');
}

/** `require.resolve` cannot find a package that has no code, or that does not export its manifest. */
function packageFolder(name: string): string {
  const manifest = module.paths.map((folder) => join(folder, name, 'package.json')).find(isFile);
  if (!manifest) throw new Error(`${name} is not installed. Run "npm ci".`);
  return dirname(manifest);
}
