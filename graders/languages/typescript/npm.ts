import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RuntimeMissing } from '../../model/errors';
import type { PackageLock } from '../../model/exercise';
import { installLine } from '../../system/programs';
import { failureOf, type PackageClient, runClient } from '../package-client';
import { RESOLVER_FILE } from './program';

const NAMED = /^((?:@[\w.~-]+\/)?\w[\w.~-]*)(?:@(.+))?$/;
const LOCAL = /^(file:|link:|workspace:|\.{0,2}\/|~\/)/;
const COMPLAINT = /^npm (?:error|ERR!) (?!A complete log|(?:\w+ ?)?$|code |errno )(.+)/;
/**
 * The first ones overrule settings of the user's that would leave a package out, or put it elsewhere.
 * With `--prefix=.` on Windows, npm would install the folder into itself.
 */
const OPTIONS =
  '--workspaces=false --global=false --location=project --package-lock --include=optional ' +
  '--lockfile-version=3 --omit-lockfile-registry-resolved ' +
  '--no-audit --no-fund --no-update-notifier --no-color';

type Tree = Record<string, { version?: string }>;

export const npm: PackageClient = {
  name: 'npm',
  manifestName: 'package.json',
  howToInstall,

  refuse(item) {
    const [, name, version = ''] = NAMED.exec(item) ?? [];
    if (name && !LOCAL.test(version)) return undefined;
    return `"${item}" does not name a package. Write it as npm does, such as lodash or lodash@4.`;
  },

  manifestOf(items) {
    const pairs = items.map((item) => NAMED.exec(item) ?? []);
    return manifestWith(
      Object.fromEntries(pairs.map(([, name, version = '*']) => [name, version])),
    );
  },

  // Its scripts and workspaces are about the project, which is not installed.
  manifestIn(text) {
    const { dependencies, devDependencies, overrides } = JSON.parse(text);
    const all: Record<string, string> = { ...devDependencies, ...dependencies };
    const local = Object.keys(all).find((name) => LOCAL.test(all[name] ?? ''));
    if (local) throw new Error(`"${local}" names a folder, which other machines lack. Remove it.`);
    return manifestWith(all, overrides);
  },

  open: async () => ({
    target: process.versions.modules,
    async resolve(folder, manifest, earlier) {
      await install('install', folder, manifest, earlier);
      const lock = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
      const tree = lock.packages as Tree;
      const versions = Object.entries(tree).flatMap(([path, { version }]) => {
        const name = path.replace('node_modules/', '');
        return version && !name.includes('node_modules/') ? [[name, version] as const] : [];
      });
      const chosenWith = `Node.js ${Number.parseInt(process.versions.node)}`;
      return { chosenWith, versions: Object.fromEntries(versions), tree };
    },
    install: (...given) => install('ci', ...given),
    describe: (folder) => ({
      folder,
      bin: join(folder, 'node_modules', '.bin'),
      classPath: [],
      env: { NODE_PATH: join(folder, 'node_modules') },
      readable: [folder],
    }),
  }),
};

function howToInstall(): string {
  return `Install npm with: ${installLine({ apt: 'npm', brew: 'node', winget: 'OpenJS.NodeJS.LTS' })}`;
}

function manifestWith(dependencies: Record<string, string>, overrides?: unknown): string {
  return `${JSON.stringify({ name: 'packages', dependencies, overrides }, null, 2)}\n`;
}

async function install(
  verb: 'install' | 'ci',
  folder: string,
  manifest: string,
  lock?: PackageLock,
): Promise<void> {
  writeFileSync(join(folder, 'package.json'), manifest);
  if (lock) {
    const text = JSON.stringify({ name: 'packages', lockfileVersion: 3, packages: lock.tree });
    writeFileSync(join(folder, 'package-lock.json'), text);
  }
  const run = await runClient(`npm ${verb} ${OPTIONS}`, folder);
  if (!run.succeeded && !(await runClient('npm --version', folder)).succeeded)
    throw new RuntimeMissing(`The exercise's packages need npm. ${howToInstall()}`);
  if (!run.succeeded) throw failureOf(run, COMPLAINT);
  writeFileSync(
    join(folder, RESOLVER_FILE),
    'export const resolve = (name) => import.meta.resolve(name);\n',
  );
}
