// Builds katabook.vsix, or the file that is named: the extension, with the engine and the course in it.
const { createVSIX } = require('@vscode/vsce');
const { cpSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join, resolve } = require('node:path');
const { version, license } = require('../../package.json');
const manifest = require('../../vscode/manifest.json');
const { stageBundles } = require('./bundles');
const { stageEngine } = require('./engine');

const root = join(__dirname, '..', '..');

async function buildVsix(packagePath) {
  const stage = mkdtempSync(join(tmpdir(), 'katabook-vsix-'));
  try {
    await stageEngine(join(stage, 'engine'));
    await stageBundles(stage);
    writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...manifest, version, license }));
    writeFileSync(join(stage, '.vscodeignore'), '**/*.d.ts\n');
    cpSync(join(root, 'LICENSE'), join(stage, 'LICENSE'));
    cpSync(join(root, 'vscode', 'README.md'), join(stage, 'README.md'));
    cpSync(join(root, 'vscode', 'languages'), join(stage, 'languages'), { recursive: true });
    await createVSIX({
      cwd: stage,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

buildVsix(resolve(process.argv[2] ?? join(root, 'katabook.vsix'))).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
