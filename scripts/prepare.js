// npm's `prepare`: builds dist/ for `npm pack`, `npm link` and an install from git or from a folder.
const { spawnSync } = require('node:child_process');
const { realpathSync } = require('node:fs');
const { join } = require('node:path');

const root = realpathSync(join(__dirname, '..'));
const { npm_command, npm_config_global, npm_config_local_prefix } = process.env;

// npm also runs it after installing a checkout's own packages, where everything runs from source.
const onlyInstallsOwnPackages =
  ['install', 'ci'].includes(npm_command) &&
  npm_config_global !== 'true' &&
  realpathSync(npm_config_local_prefix ?? root) === root;

function run(script) {
  const { status } = spawnSync(process.execPath, [join(__dirname, script)], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (!onlyInstallsOwnPackages) {
  // When the install is global, npm does not install the packages that the build needs.
  run('install-packages.js');
  run('build.js');
}
