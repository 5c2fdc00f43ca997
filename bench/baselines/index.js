// What instructors use today. Each grades the submission in its working folder, and gives
// `[test, passed]` for each test, or null for work that does not compile. The only flags beyond the
// defaults make a tool name each test, or keep a busy machine from failing one.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { basename, delimiter, join } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { PYTHON, ROOT } = require('../tools/places');

const JUNIT = [
  ...['api', 'engine'].map((name) => `junit-jupiter-${name}`),
  ...['commons', 'console', 'engine', 'launcher', 'reporting'].map(
    (name) => `junit-platform-${name}`,
  ),
  ...['opentest4j', 'opentest4j-reporting-events', 'opentest4j-reporting-schema'],
  ...['apiguardian-api', 'picocli'],
].map((name) => `/usr/share/java/${name}.jar`);
const DRIVERS = ['PersonDriver', 'PlayerDriver', 'ClubDriver'];

const filesAt = (...paths) =>
  Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path)]));
const javaFilesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.java'));

/** A tool that fails for any reason but the student's code is not a verdict. */
function notCompiled({ stdout, stderr }, complaint) {
  if (complaint.test(stdout + stderr)) return null;
  throw new Error(`A baseline did not run:\n${stdout}${stderr}`);
}

const STUDENTS_JAVA = /^(Person|Player|Club)\.java:\d+: error/m;

const junit = {
  name: 'javac and JUnit 5',
  language: 'java',
  target: 20,
  files: () => filesAt(join(__dirname, 'junit', 'SolitaireTest.java')),
  async grade(run, folder) {
    if (!JUNIT.every(existsSync))
      throw new Error('The baseline needs JUnit 5: sudo apt-get install junit5');
    const classPath = ['-cp', ['.', ...JUNIT].join(delimiter)];
    const compiled = await run('javac', [...classPath, ...javaFilesIn(folder)]);
    if (compiled.status !== 0) return notCompiled(compiled, STUDENTS_JAVA);
    const launcher = 'org.junit.platform.console.ConsoleLauncher';
    const { stdout } = await run('java', [...classPath, launcher, '-c', 'SolitaireTest']);
    const tests = stripVTControlCharacters(stdout).matchAll(/ (\w+_\w+)\(\) (✔|✘|\[OK]|\[X])/g);
    return [...tests].map(([, name, mark]) => [name, ['✔', '[OK]'].includes(mark)]);
  },
};

const drivers = {
  name: 'javac, three drivers and diff',
  language: 'java',
  target: 10,
  /** It asks nothing of the other cases. */
  cases: DRIVERS,
  files: () =>
    filesAt(...DRIVERS.map((name) => join(ROOT, 'solutions', 'solitaire', 'java', `${name}.java`))),
  async grade(run, folder) {
    const compiled = await run('javac', javaFilesIn(folder));
    if (compiled.status !== 0) return notCompiled(compiled, STUDENTS_JAVA);
    const tests = [];
    for (const driver of DRIVERS) {
      const sample = driver.replace('Driver', '-driver.out').toLowerCase();
      const { status } = await run('sh', ['-c', `java ${driver} | diff -wB - ${sample}`]);
      tests.push([`${driver} prints the sample output`, status === 0]);
    }
    return tests;
  },
};

const mocha = {
  name: 'mocha and ts-node',
  language: 'typescript',
  target: 8,
  files: () => ({
    ...filesAt(join(__dirname, 'mocha', 'solitaire.spec.ts')),
    'tsconfig.json': JSON.stringify({ compilerOptions: { module: 'nodenext', target: 'es2023' } }),
  }),
  async grade(run) {
    const ran = await run(process.execPath, [
      join(ROOT, 'node_modules', '.bin', 'mocha'),
      ...['--require', require.resolve('ts-node/register/transpile-only')],
      ...['--reporter', 'tap', '--timeout', '0', 'solitaire.spec.ts'],
    ]);
    const tests = [...ran.stdout.matchAll(/^(not )?ok \d+ (.*)/gm)];
    if (tests.length === 0) return notCompiled(ran, /(Person|Player|Club)\.ts.*error.*TS1\d{3}\b/);
    return tests.map(([, not, name]) => [name, !not]);
  },
};

const pytest = {
  name: 'pytest',
  language: 'python',
  target: 3,
  files: () => filesAt(join(__dirname, 'pytest', 'test_solitaire.py')),
  async grade(run) {
    const ran = await run(PYTHON, ['-m', 'pytest', '-v']);
    const tests = [...ran.stdout.matchAll(/^test_solitaire\.py::test_(\w+) (PASSED|FAILED)/gm)];
    if (tests.length === 0) return notCompiled(ran, /^E +(Syntax|Indentation)Error/m);
    return tests.map(([, name, outcome]) => [name, outcome === 'PASSED']);
  },
};

module.exports = { BASELINES: [junit, drivers, mocha, pytest], junit, JUNIT };
