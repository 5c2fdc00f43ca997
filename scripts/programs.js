// The system programs that the tests need, beyond Node.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { delimiter, join } = require('node:path');

const CODE_SERVER = join(__dirname, '..', '.tools', 'code-server');

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return paths.find(existsSync);
}

function succeeds(command, args, pattern = /^/) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 && pattern.test(stdout + stderr);
}

const hasDebianJar = (name) => existsSync(`/usr/share/java/${name}.jar`);
const isLinux = process.platform === 'linux';

/** A test needs a program when its full title, or the name of its file, matches `tests`. */
const PROGRAMS = [
  {
    name: 'a JDK, 17 or later',
    isPresent: () => succeeds('javac', ['-version'], /javac (1[7-9]|[2-9]\d)/),
    packages: { linux: 'default-jdk-headless', darwin: 'temurin', win32: 'Microsoft.OpenJDK.21' },
    tests: /\bjava\b|\bjdk\b|all (three )?languages/i,
  },
  {
    name: 'Python, 3.9 or later',
    isPresent: () =>
      ['python3', 'python'].some((python) => succeeds(python, ['--version'], /Python 3\.(9|\d\d)/)),
    packages: { linux: 'python3', darwin: 'python', win32: 'Python.Python.3.13' },
    tests: /\bpython\b|all (three )?languages/i,
  },
  {
    name: 'a bubblewrap that can isolate',
    // Containers and some systems have the program, and forbid what it does.
    isPresent: () =>
      isLinux &&
      succeeds('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']),
    packages: { linux: 'bubblewrap' },
    // `grade` refuses to run without a sandbox.
    tests:
      /\bbubblewrap\b|\bisolat|classwork.(grade|marks)|from download to upload|every grade\b|graded for a class/i,
  },
  {
    name: 'JUnit 4 and 5',
    isPresent: () => ['junit4', 'junit-jupiter-engine'].every(hasDebianJar),
    packages: { linux: ['junit4', 'junit5'] },
    tests: /\bJUnit\b(?! XML)/,
  },
  {
    name: 'pytest',
    isPresent: () => succeeds('/usr/bin/python3', ['-c', 'import pytest']),
    packages: { linux: 'python3-pytest' },
    tests: /\bpytest\b/,
  },
  {
    name: 'C and C++ compilers',
    isPresent: () => succeeds('cc', ['--version']) && succeeds('c++', ['--version']),
    packages: { linux: ['gcc', 'g++'] },
    tests: /\bC (or |and )?(program|compiler)|\bC\+\+/,
  },
  {
    name: 'JaCoCo and coverage.py',
    isPresent: () =>
      hasDebianJar('org.jacoco.core') && succeeds('/usr/bin/python3', ['-c', 'import coverage']),
    packages: { linux: ['libjacoco-java', 'python3-coverage'] },
    tests: /\bJaCoCo\b|\bcoverage\.py\b/,
    onlyForSlowTests: true,
  },
  {
    name: 'Redis',
    isPresent: () => succeeds('redis-server', ['--version']) && succeeds('openssl', ['version']),
    packages: { linux: ['redis-server', 'openssl'], darwin: 'redis' },
    tests: /\bRedis\b/,
  },
  {
    name: 'Chromium',
    isPresent: () => findChromium() !== undefined,
    packages: { linux: 'chromium' },
    tests: /\breal VS Code\b|\bChromium\b/,
  },
  {
    name: 'ps',
    isPresent: () => succeeds('ps', ['-A']),
    packages: { linux: 'procps' },
    tests: /\breal VS Code\b|\bthrough ps\b/,
  },
  {
    name: 'code-server',
    isPresent: () => existsSync(join(CODE_SERVER, 'bin', 'code-server')),
    packages: {},
    // Debian has none.
    micromamba: [
      ...['create', '--quiet', '--yes', '--prefix', CODE_SERVER],
      ...['--override-channels', '--channel', 'conda-forge', 'code-server=4.114'],
    ],
    tests: /\breal VS Code\b/,
  },
];

const INSTALLERS = {
  linux: 'sudo apt-get install',
  darwin: 'brew install',
  win32: 'winget install',
};

function absentPrograms({ slow }) {
  return PROGRAMS.filter(
    ({ onlyForSlowTests, isPresent }) => (slow || !onlyForSlowTests) && !isPresent(),
  );
}

function packagesFor(programs) {
  return programs.flatMap(({ packages }) => packages[process.platform] ?? []);
}

function installLine(programs) {
  const packages = packagesFor(programs);
  const commands = programs.flatMap(({ micromamba }) =>
    micromamba && process.platform !== 'win32' ? [`micromamba ${micromamba.join(' ')}`] : [],
  );
  if (packages.length > 0)
    commands.unshift(`${INSTALLERS[process.platform]} ${packages.join(' ')}`);
  return commands.join(' && ') || undefined;
}

module.exports = { absentPrograms, CODE_SERVER, findChromium, installLine, packagesFor };
