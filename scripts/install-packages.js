// Installs the npm packages if any is absent, so that `npm start`, `npm test` and `npm pack` work in a fresh clone.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { dependencies, devDependencies } = require('../package.json');

const root = join(__dirname, '..');
const isInstalled = (name) => existsSync(join(root, 'node_modules', name, 'package.json'));

const COMMAND = [
  'npm ci --include=dev --include=optional --no-audit --no-fund',
  // No package needs its install script.
  '--ignore-scripts',
  // The options of the npm that runs this script reach this one too.
  '--no-global --location=project --prefix=. --no-dry-run',
].join(' ');

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing the npm packages…');
  // npm's own output goes to standard error, which leaves standard output to the command that follows.
  const { status } = spawnSync(COMMAND, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
