// Builds dist/: the compiled engine, with the agents' sources and the grammars beside it.
const { execFileSync } = require('node:child_process');
const { chmodSync, cpSync, rmSync, statSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = join(__dirname, '..');
const dist = process.argv[2] ?? join(root, 'dist');

rmSync(dist, { recursive: true, force: true });
const tsc = require.resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(root, 'tsconfig.build.json'), '--outDir', dist], {
  stdio: 'inherit',
});

cpSync(join(root, 'graders'), dist, {
  recursive: true,
  filter: (path) =>
    /\.(java|py|css)$/.test(path) ||
    (statSync(path).isDirectory() && !/(__pycache__|_cache)$/.test(path)),
});

const grammars = dirname(require.resolve('@vscode/tree-sitter-wasm'));
for (const language of ['java', 'python', 'typescript']) {
  const name = `tree-sitter-${language}.wasm`;
  cpSync(join(grammars, name), join(dist, 'languages', 'syntax', 'grammars', name));
}
chmodSync(join(dist, 'cli', 'main.js'), 0o755);
