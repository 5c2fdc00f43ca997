// As root on Debian, installs the system programs that the tests need. Elsewhere it says how to.
// With --slow it includes those of the slow tests, and with --all it fails if one stays absent.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { absentPrograms, installLine, packagesFor } = require('./programs');

function aptGet(...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const options = ['-qq', '-o', 'DPkg::Lock::Timeout=120'];
  return spawnSync('apt-get', [...options, ...args], { env, stdio: 'inherit' }).status === 0;
}

function installFromApt(programs) {
  const install = (some) =>
    aptGet('install', '-y', '--no-install-recommends', ...packagesFor(some));
  aptGet('update');
  // One package that this release of the system lacks would keep all the others out.
  if (!install(programs)) for (const program of programs) install([program]);
}

const namesOf = (programs) => programs.map(({ name }) => name).join('; ');
const slow = process.argv.includes('--slow');
let absent = absentPrograms({ slow });

if (absent.length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  console.error(`Installing ${namesOf(absent)}…`);
  const packaged = absent.filter((program) => packagesFor([program]).length > 0);
  if (packaged.length > 0) installFromApt(packaged);
  for (const { micromamba } of absent) {
    if (micromamba) spawnSync('micromamba', micromamba, { stdio: 'inherit' });
  }
  absent = absentPrograms({ slow });
}

// Once, here, so that no test waits for the download.
if (!absent.some(({ id }) => id === 'junit')) {
  const fetch = [join(__dirname, 'fetch-junit.js')];
  spawnSync(process.execPath, fetch, { stdio: ['ignore', 'ignore', 'inherit'] });
}

if (absent.length > 0) {
  console.error(`Not installed: ${namesOf(absent)}.`);
  if (installLine(absent)) console.error(`To install: ${installLine(absent)}`);
  if (process.argv.includes('--all')) process.exitCode = 1;
  else console.error('The tests that need them are skipped.');
}
