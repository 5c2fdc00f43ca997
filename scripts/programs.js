// The system programs that the tests need, beyond Node.
const { spawnSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { machine } = require('node:os');
const { delimiter, join } = require('node:path');

const CODE_SERVER = join(__dirname, '..', '.tools', 'code-server');
const WINDOWS_RUNTIMES = join(__dirname, '..', '.tools', 'windows');
const ACTIONLINT = join(__dirname, '..', '.tools', 'actionlint');

function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync);
}

const findChromium = () => findOnPath(['chromium', 'chromium-browser']);
const findFirefox = () => findOnPath(['firefox-esr', 'firefox']);

function succeeds(command, args, pattern = /^/) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 && pattern.test(stdout + stderr);
}

const hasDebianJar = (name) => existsSync(`/usr/share/java/${name}.jar`);
const isLinux = process.platform === 'linux';

/** A test asks for one by its `id`: see test/support/needs.ts. */
const PROGRAMS = [
  {
    id: 'java',
    name: 'a JDK, 17 or later',
    isPresent: () => succeeds('javac', ['-version'], /javac (1[7-9]|[2-9]\d)/),
    packages: { linux: 'default-jdk-headless', darwin: 'temurin', win32: 'Microsoft.OpenJDK.21' },
  },
  {
    id: 'python',
    name: 'Python, 3.9 or later',
    isPresent: () =>
      ['python3', 'python'].some((python) => succeeds(python, ['--version'], /Python 3\.(9|\d\d)/)),
    packages: { linux: 'python3', darwin: 'python', win32: 'Python.Python.3.13' },
  },
  {
    id: 'bubblewrap',
    name: 'a bubblewrap that can isolate',
    // Containers and some systems have the program, and forbid what it does.
    isPresent: () =>
      isLinux &&
      succeeds('bwrap', ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']),
    packages: { linux: 'bubblewrap' },
  },
  {
    id: 'landlock',
    name: 'a kernel with Landlock',
    // Its system call has one number on every processor, and gives the version of its ABI.
    isPresent: () => isLinux && succeeds('perl', ['-e', 'exit(syscall(444, 0, 0, 1) < 1)']),
    packages: {},
  },
  {
    id: 'junit',
    name: 'Maven, which fetches JUnit',
    isPresent: () => findOnPath(['mvn', 'mvn.cmd']) !== undefined,
    packages: { linux: 'maven', darwin: 'maven' },
  },
  {
    id: 'pytest',
    name: 'pytest',
    isPresent: () => succeeds(isLinux ? '/usr/bin/python3' : 'python', ['-c', 'import pytest']),
    packages: { linux: 'python3-pytest' },
  },
  {
    id: 'pip',
    name: 'pip',
    isPresent: () => ['python3', 'python'].some((python) => succeeds(python, ['-m', 'pip', '-V'])),
    packages: { linux: 'python3-pip' },
  },
  {
    id: 'cc',
    name: 'C and C++ compilers',
    isPresent: () => succeeds('cc', ['--version']) && succeeds('c++', ['--version']),
    packages: { linux: ['gcc', 'g++'] },
  },
  {
    id: 'make',
    name: 'make',
    isPresent: () => succeeds('make', ['--version']),
    packages: { linux: 'make' },
  },
  {
    id: 'valgrind',
    name: 'Valgrind',
    isPresent: () => succeeds('valgrind', ['--version']),
    packages: { linux: 'valgrind' },
    onlyForSlowTests: true,
  },
  {
    id: 'qemu',
    name: 'QEMU, for a slow processor',
    isPresent: () => succeeds(`qemu-${machine()}`, ['--version']),
    packages: { linux: 'qemu-user' },
    onlyForSlowTests: true,
  },
  {
    id: 'baselines',
    name: "JaCoCo, coverage.py and Debian's JUnit 5, to compare with",
    isPresent: () =>
      ['org.jacoco.core', 'junit-jupiter-engine'].every(hasDebianJar) &&
      succeeds('/usr/bin/python3', ['-c', 'import coverage']),
    packages: { linux: ['libjacoco-java', 'junit5', 'python3-coverage'] },
    onlyForSlowTests: true,
  },
  {
    id: 'redis',
    name: 'Redis',
    isPresent: () => succeeds('redis-server', ['--version']) && succeeds('openssl', ['version']),
    packages: { linux: ['redis-server', 'openssl'], darwin: 'redis' },
  },
  {
    id: 'chromium',
    name: 'Chromium',
    isPresent: () => findChromium() !== undefined,
    packages: { linux: 'chromium' },
  },
  {
    id: 'firefox',
    name: 'Firefox',
    isPresent: () => findFirefox() !== undefined,
    packages: { linux: 'firefox-esr' },
    onlyForSlowTests: true,
  },
  {
    id: 'ps',
    name: 'ps',
    isPresent: () => succeeds('ps', ['-A']),
    packages: { linux: 'procps' },
  },
  {
    id: 'code-server',
    name: 'code-server',
    isPresent: () => existsSync(join(CODE_SERVER, 'bin', 'code-server')),
    packages: {},
    // Debian has none.
    micromamba: [
      ...['create', '--quiet', '--yes', '--prefix', CODE_SERVER],
      ...['--override-channels', '--channel', 'conda-forge', 'code-server=4.114'],
    ],
  },
  {
    id: 'wine',
    name: 'Wine, with Node, Python and a JDK for Windows',
    isPresent: () =>
      findOnPath(['wine']) !== undefined && existsSync(join(WINDOWS_RUNTIMES, 'node.exe')),
    packages: { linux: ['wine', 'wine64'] },
    micromamba: [
      ...['create', '--quiet', '--yes', '--prefix', WINDOWS_RUNTIMES, '--platform', 'win-64'],
      ...['--override-channels', '--channel', 'conda-forge'],
      ...['nodejs=22', 'python=3.12', 'pip', 'pytest', 'openjdk=21'],
    ],
  },
  {
    id: 'actionlint',
    name: 'actionlint',
    isPresent: () => existsSync(join(ACTIONLINT, 'bin', 'actionlint')),
    packages: {},
    micromamba: [
      ...['create', '--quiet', '--yes', '--prefix', ACTIONLINT],
      ...['--override-channels', '--channel', 'conda-forge', 'actionlint=1.7'],
    ],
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

module.exports = {
  absentPrograms,
  ACTIONLINT,
  CODE_SERVER,
  findChromium,
  findFirefox,
  installLine,
  packagesFor,
  PROGRAMS,
  WINDOWS_RUNTIMES,
};
