import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GraderFault } from '../../../model/errors';
import { type PackFile, readTree, textFile, under } from '../files';

/** Only the queue needs the first two. `portablePackages` adds esbuild-wasm in place of esbuild. */
const LEFT_OUT = ['bullmq', 'ioredis', 'esbuild', 'esbuild-wasm'];
/** Types, source maps and reading matter. Licences stay. */
const UNUSED = /\.(map|[cm]?ts|tsx)$|\/(readme|changelog|history)[^/]*\.md$/i;
/** Other builds of the same code, which are large. */
const SPARE = [
  /^esbuild-wasm\/(esm|lib\/browser)/,
  /^mocha\/mocha\.m?js$/,
  /^web-tree-sitter\/(debug|lib|src)(\/|$)/,
  /^luxon\/(src|build\/(amd|cjs-browser|global))(\/|$)/,
  /^(zod|preact|preact-render-to-string)\/src(\/|$)/,
  /^csv-(parse|stringify)\/dist\/(esm|iife|umd)(\/|$)/,
];

const ESBUILD_PATCHES: Record<string, [before: string, after: string]> = {
  // esbuild looks for `node` on the PATH, which a student with only VS Code lacks.
  'lib/main.js': ['return ["node", [', 'return [process.execPath, ['],
  // V8 would spend seconds of CPU on optimising a compiler that has only small files to read.
  'bin/esbuild': [
    '#!/usr/bin/env node',
    "require('v8').setFlagsFromString('--wasm-tiering-budget=2000000000');",
  ],
};

/** The contents of a `node_modules` with these packages, as `root` finds them, and all that they need. */
export function portablePackages(names: string[], root: string): PackFile[] {
  const portable = names.filter((name) => !LEFT_OUT.includes(name) && !name.startsWith('@types/'));
  return [
    ...layOut(portable, root),
    // esbuild is a binary for each platform, so its WebAssembly build goes under its name.
    ...under('esbuild', patched(filesOf('esbuild-wasm', locate('esbuild-wasm', root)))),
  ];
}

/**
 * Lays packages out by their path in the new `node_modules`, since a package manager may have
 * hoisted or linked them anywhere. Only a second version is nested under its dependent.
 */
function layOut(names: string[], root: string): PackFile[] {
  const files: PackFile[] = [];
  const placed = new Map<string, string>();
  const queue = names.map((name) => ({ name, from: root, owners: [] as string[] }));
  for (const { name, from, owners } of queue) {
    const folder = locate(name, from);
    const places = [...owners.map((owner) => `${owner}/node_modules/${name}`), name];
    const seen = places.find((place) => placed.has(place));
    if (seen && placed.get(seen) === folder) continue;

    const place = seen ? (places[0] as string) : name;
    placed.set(place, folder);
    files.push(...under(place, filesOf(name, folder)));
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    for (const needed of Object.keys(dependencies)) {
      queue.push({ name: needed, from: folder, owners: seen ? [place, ...owners] : [place] });
    }
  }
  return files;
}

function locate(name: string, from: string): string {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  if (dirname(from) !== from) return locate(name, dirname(from));
  throw new GraderFault(`The package ${name} is not installed. Reinstall Katabook.`);
}

function filesOf(name: string, folder: string): PackFile[] {
  return readTree(
    folder,
    (path) =>
      path !== 'node_modules' &&
      ![UNUSED, ...SPARE].some((unwanted) => unwanted.test(`${name}/${path}`)),
  );
}

function patched(files: PackFile[]): PackFile[] {
  return files.map((file) => {
    const [before, after] = ESBUILD_PATCHES[file.path] ?? [];
    if (before === undefined || after === undefined) return file;
    const code = Buffer.from(file.bytes).toString();
    if (code.includes(before)) return textFile(file.path, code.replaceAll(before, after));
    throw new GraderFault(
      `This version of esbuild-wasm cannot be packed, because its ${file.path} has changed. Install the version in Katabook's package.json.`,
    );
  });
}
