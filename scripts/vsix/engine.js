// The engine in the extension: the one that packs carry, and the bundled course without its answers.
const { cpSync } = require('node:fs');
const { join } = require('node:path');
require('../register');
const { portableEngine } = require('../../graders/authoring/pack/engine');
const { writeTree } = require('../../graders/authoring/pack/files');

async function stageEngine(folder) {
  writeTree(folder, await portableEngine());
  for (const part of ['exercises', 'fixtures']) {
    cpSync(join(__dirname, '..', '..', part), join(folder, part), { recursive: true });
  }
}

module.exports = { stageEngine };
