// The portable engine of a pack or the extension: the npm package with its dependencies inside, and
// without the course or any native code.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { usesFramework } from '../../../cases';
import { KNOWN_LANGUAGES } from '../../../languages';
import type { Exercise } from '../../../model/exercise';
import { inScratchFolder, type PackFile, readTree, textFile, under } from '../files';
import { portablePackages } from './packages';

/** `dist/`, or `graders/` in the source tree. */
const CODE = resolve(__dirname, '..', '..', '..');
const ROOT = resolve(CODE, '..');

interface Manifest {
  name: string;
  version: string;
  dependencies?: Record<string, string>;
  /** Marks an engine that was made here. */
  portable?: true;
}

let made: Promise<PackFile[]> | undefined;

/** Makes the engine from a checkout, an installed package or another portable engine. */
export function portableEngine(): Promise<PackFile[]> {
  return (made ??= makeEngine());
}

/** With the test frameworks that the exercise's suites need and that the engine would otherwise fetch. */
export async function engineFor({ languages, cases }: Exercise): Promise<PackFile[]> {
  const files = [...(await portableEngine())];
  for (const language of cases.some(usesFramework) ? KNOWN_LANGUAGES : []) {
    const setup = languages[language.id];
    if (setup) files.push(...((await language.authoring().frameworkFiles?.(setup)) ?? []));
  }
  return files;
}

async function makeEngine(): Promise<PackFile[]> {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as Manifest;
  const { name, version, dependencies = {}, portable } = manifest;
  const packages = portable
    ? readTree(join(ROOT, 'node_modules'), () => true)
    : portablePackages(Object.keys(dependencies), ROOT);
  return [
    textFile('package.json', JSON.stringify({ name, version, portable: true })),
    ...readTree(ROOT, (path) => path === 'LICENSE' || /^schemas(\/|$)/.test(path)),
    ...under('dist', await builtCode()),
    ...under('node_modules', packages),
  ];
}

async function builtCode(): Promise<PackFile[]> {
  const read = (dist: string): PackFile[] => readTree(dist, (path) => !path.endsWith('.map'));
  if (extname(__filename) === '.js') return read(CODE);
  return inScratchFolder((folder) => {
    const dist = join(folder, 'dist');
    execFileSync(process.execPath, [join(ROOT, 'scripts', 'build.js'), dist], {
      stdio: ['ignore', 2, 2],
    });
    return read(dist);
  });
}
