// The engine as it travels in the extension: laid out like the npm package, with its packages inside.
const { execFileSync } = require('node:child_process');
const { cpSync, existsSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join, relative } = require('node:path');
const { name, version, dependencies } = require('../../package.json');

const root = join(__dirname, '..', '..');

/** Types, source maps and reading matter. Licences stay. */
const UNUSED = /\.(map|[cm]?ts|tsx)$|[\\/](readme|changelog|history)[^\\/]*\.md$/i;
/** Other builds of the same code, which are large. */
const SPARE = [
  /^esbuild-wasm\/(esm|lib\/browser)/,
  /^web-tree-sitter\/(debug|lib|src)(\/|$)/,
  /^luxon\/(src|build\/(amd|cjs-browser|global))(\/|$)/,
  /^(zod|preact|preact-render-to-string)\/src(\/|$)/,
  /^csv-(parse|stringify)\/dist\/(esm|iife|umd)(\/|$)/,
];

function stageEngine(folder) {
  execFileSync(process.execPath, [join(root, 'scripts', 'build.js'), join(folder, 'dist')], {
    stdio: 'inherit',
  });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, version }));
  // The bundled course, without its answers.
  for (const part of ['exercises', 'fixtures']) {
    cpSync(join(root, part), join(folder, part), { recursive: true });
  }

  const portable = Object.keys(dependencies).filter((each) => each !== 'esbuild');
  for (const source of closureOf(portable)) {
    copyPackage(source, join(folder, relative(root, source)));
  }
  stagePortableEsbuild(join(folder, 'node_modules', 'esbuild'));
}

/** The folders of these packages and of all that they need. */
function closureOf(names, from = root, found = new Set()) {
  for (const each of names) {
    const folder = locate(each, from);
    if (found.has(folder)) continue;
    found.add(folder);
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    closureOf(Object.keys(manifest.dependencies ?? {}), folder, found);
  }
  return found;
}

function locate(packageName, from) {
  const folder = join(from, 'node_modules', packageName);
  if (existsSync(folder)) return folder;
  if (from === root) throw new Error(`${packageName} is not installed. Run "npm ci".`);
  return locate(packageName, dirname(from));
}

function copyPackage(source, target) {
  const isWanted = (path) => {
    const inner = relative(join(root, 'node_modules'), path).replaceAll('\\', '/');
    const isNested = path === join(source, 'node_modules');
    return !isNested && !UNUSED.test(path) && !SPARE.some((spare) => spare.test(inner));
  };
  cpSync(source, target, { recursive: true, filter: isWanted });
}

/** esbuild is a binary for each platform, so its WebAssembly build goes under its name. */
function stagePortableEsbuild(target) {
  copyPackage(locate('esbuild-wasm', root), target);
  // It looks for `node` on the PATH, where a student who has only VS Code has none.
  patch(join(target, 'lib', 'main.js'), 'return ["node", [', 'return [process.execPath, [');
  // V8 would spend seconds of CPU on optimising a compiler that has only small files to read.
  const flag = "require('v8').setFlagsFromString('--wasm-tiering-budget=2000000000');";
  patch(join(target, 'bin', 'esbuild'), '#!/usr/bin/env node', flag);
}

function patch(file, before, after) {
  const code = readFileSync(file, 'utf8');
  if (!code.includes(before))
    throw new Error(`${file} has changed. Bring ${__filename} up to date.`);
  writeFileSync(file, code.replaceAll(before, after));
}

module.exports = { stageEngine };
