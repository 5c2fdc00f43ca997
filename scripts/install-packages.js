// Installs the npm packages if any is absent, so that `npm start` and `npm test` work in a fresh clone.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { dependencies, devDependencies } = require('../package.json');

const root = join(__dirname, '..');
const isInstalled = (name) => existsSync(join(root, 'node_modules', name, 'package.json'));

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing the npm packages…');
  // No package needs its install script, and ours would build what running from source does not use.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-global';
  // npm's own output goes to standard error, which leaves standard output to the command that follows.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
