// Builds katabook.vsix, or the file that is named: the extension, with the engine and the course in it.
const { createVSIX } = require('@vscode/vsce');
const { mkdtempSync, writeFileSync } = require('node:fs');
const { cp, rm } = require('node:fs/promises');
const { tmpdir } = require('node:os');
const { join, resolve } = require('node:path');
const { version, license } = require('../../package.json');
const manifest = require('../../vscode/manifest.json');
const { stageBundles } = require('./bundles');
require('../register');
const { portableEngine } = require('../../graders/authoring/pack/engine');
const { writeTree } = require('../../graders/authoring/pack/files');

const root = join(__dirname, '..', '..');
/** From the checkout to the extension. The bundled course goes in without its solutions. */
const COPIED = {
  exercises: 'engine/exercises',
  fixtures: 'engine/fixtures',
  LICENSE: 'LICENSE',
  'vscode/README.md': 'README.md',
  'vscode/languages': 'languages',
};

async function buildVsix(packagePath) {
  const stage = mkdtempSync(join(tmpdir(), 'katabook-vsix-'));
  try {
    writeTree(join(stage, 'engine'), await portableEngine());
    await stageBundles(stage);
    writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...manifest, version, license }));
    writeFileSync(join(stage, '.vscodeignore'), '**/*.d.ts\n');
    for (const [from, to] of Object.entries(COPIED))
      await cp(join(root, from), join(stage, to), { recursive: true });
    await createVSIX({
      cwd: stage,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}

buildVsix(resolve(process.argv[2] ?? join(root, 'katabook.vsix'))).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
