// Builds dist/: the compiled engine and its bundles, with the agents' sources and the grammars beside it.
const { execFileSync } = require('node:child_process');
const { chmodSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { cp } = require('node:fs/promises');
const { dirname, join } = require('node:path');
const { bundleEntries } = require('./bundles');
const { keepPublicDeclarations } = require('./declarations');
require('./register');
const { typeFiles } = require('../graders/authoring/init/types');
const { KNOWN_LANGUAGES } = require('../graders/languages');

const root = join(__dirname, '..');
const dist = process.argv[2] ?? join(root, 'dist');

rmSync(dist, { recursive: true, force: true });
const tsc = require.resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(root, 'tsconfig.build.json'), '--outDir', dist], {
  stdio: 'inherit',
});
keepPublicDeclarations(dist);

// The types that `init` gives a course come in part from packages that an installed copy lacks.
writeFileSync(join(dist, 'authoring', 'init', 'types.json'), JSON.stringify(typeFiles()));

/** On Windows, `cpSync` of some versions of Node fails where the path has an accent. */
async function copyOtherFiles() {
  await cp(join(root, 'graders'), dist, {
    recursive: true,
    filter: (path) =>
      /\.(java|py|pl|c|css)$/.test(path) ||
      (statSync(path).isDirectory() && !/(__pycache__|_cache)$/.test(path)),
  });

  const grammars = dirname(require.resolve('@vscode/tree-sitter-wasm'));
  for (const grammar of KNOWN_LANGUAGES.flatMap(
    (language) => language.grammar ?? language.outlineGrammar ?? [],
  )) {
    const name = `tree-sitter-${grammar}.wasm`;
    await cp(join(grammars, name), join(dist, 'analysis', 'grammars', name));
  }
}

void copyOtherFiles()
  .then(() => bundleEntries(dist))
  .then(() => chmodSync(join(dist, 'cli', 'main.js'), 0o755));
