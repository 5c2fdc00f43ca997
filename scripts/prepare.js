// npm's `prepare`: builds dist/ for `npm pack`, `npm link` and an install from git or from a folder.
const { spawnSync } = require('node:child_process');
const { realpathSync } = require('node:fs');
const { join } = require('node:path');

const root = realpathSync(join(__dirname, '..'));
const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

// npm also runs it after installing a checkout's own packages, where everything runs from source.
const onlyInstallsOwnPackages =
  ['install', 'ci'].includes(env.npm_command) &&
  !isGlobal &&
  realpathSync(env.npm_config_local_prefix ?? root) === root;

// npm readies its temporary clone with a second `npm install`, which inherits --global. That one puts
// a link to the clone where the package belongs, so the install would report success and leave nothing.
const isGlobalFromGit = isGlobal && env._PACOTE_NO_PREPARE_ !== undefined;

function run(script) {
  const { status } = spawnSync(process.execPath, [join(__dirname, script)], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (isGlobalFromGit && env.npm_config_install_links !== 'true') {
  console.error(
    'npm cannot install Katabook globally from git like this. Add --install-links to the same command.',
  );
  process.exitCode = 1;
} else if (!onlyInstallsOwnPackages) {
  run('install-packages.js');
  run('build.js');
}
