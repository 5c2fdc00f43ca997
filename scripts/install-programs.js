// As root on Debian, installs the system programs that the tests need. Elsewhere it says how to.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { absentPrograms, installLine, packagesFor } = require('./programs');

function aptGet(...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  spawnSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], {
    env,
    stdio: 'inherit',
  });
}

const slow = process.argv.includes('--slow');
let absent = absentPrograms({ slow });
if (absent.length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  console.error(`Installing ${absent.map(({ name }) => name).join('; ')}…`);
  if (packagesFor(absent).length > 0) {
    aptGet('update');
    aptGet('install', '-y', '--no-install-recommends', ...packagesFor(absent));
  }
  for (const { micromamba } of absent) {
    if (micromamba) spawnSync('micromamba', micromamba, { stdio: 'inherit' });
  }
  absent = absentPrograms({ slow });
}

if (absent.length > 0) {
  console.error(`Not installed: ${absent.map(({ name }) => name).join('; ')}.`);
  if (installLine(absent)) console.error(`To install: ${installLine(absent)}`);
  console.error(
    process.env.CI
      ? 'CI skips no test, so it stops here.'
      : 'The tests that need them are skipped, and listed at the end.',
  );
  if (process.env.CI) process.exitCode = 1;
}
