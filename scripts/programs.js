// The system programs that the tests need, beyond Node.
const { spawnSync } = require('node:child_process');

function succeeds(command, args, pattern = /^/) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 && pattern.test(stdout + stderr);
}

const isLinux = process.platform === 'linux';

/** A test needs a program when its full title, or the name of its file, matches `tests`. */
const PROGRAMS = [
  {
    name: 'a JDK, 17 or later',
    isPresent: () => succeeds('javac', ['-version'], /javac (1[7-9]|[2-9]\d)/),
    packages: { linux: 'default-jdk-headless', darwin: 'openjdk', win32: 'Microsoft.OpenJDK.21' },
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
    name: 'bubblewrap',
    isPresent: () => isLinux && succeeds('bwrap', ['--version']),
    packages: { linux: 'bubblewrap' },
    tests: /\bbubblewrap\b|\bisolat/i,
  },
];

const INSTALLERS = {
  linux: 'sudo apt-get install',
  darwin: 'brew install',
  win32: 'winget install',
};

function absentPrograms() {
  return PROGRAMS.filter(({ isPresent }) => !isPresent());
}

function packagesFor(programs) {
  return programs.flatMap(({ packages }) => packages[process.platform] ?? []);
}

function installLine(programs) {
  const packages = packagesFor(programs);
  return packages.length > 0 ? `${INSTALLERS[process.platform]} ${packages.join(' ')}` : undefined;
}

module.exports = { absentPrograms, installLine, packagesFor };
