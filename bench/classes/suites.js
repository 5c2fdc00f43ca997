// One small exercise, with the same 20 tests for each framework, and how that framework is run alone.
const { delimiter, join } = require('node:path');
const { stripVTControlCharacters } = require('node:util');
const { JUNIT } = require('../baselines');
const { PYTHON, ROOT } = require('../tools/places');

const OPERATORS = { add: '+', subtract: '-', multiply: '*', remainder: '%' };
const NAMES = Object.keys(OPERATORS);
const WRONG_EVERY = 4;

const TESTS = NAMES.flatMap((name) =>
  [1, 2, 3, 4, 5].map((n) => {
    const [a, b] = [7 * n + 3, n + 1];
    const answer = { add: a + b, subtract: a - b, multiply: a * b, remainder: a % b }[name];
    return { title: `${name}${n}`, call: `${name}(${a}, ${b})`, answer };
  }),
);

/** One in four has a function that is off by one. No two are the same, so no result can be shared. */
function functionsOf(number, write) {
  const mistake = number % WRONG_EVERY === 1 && NAMES[Math.floor(number / WRONG_EVERY) % 4];
  const body = (name) => `a ${OPERATORS[name]} b${name === mistake ? ' + 1' : ''}`;
  return [...NAMES.map((name) => write(name, body(name))), write('number', number)].join('\n');
}

const eachTest = (write) => TESTS.map(write).join('\n');
const failuresIn = (text, pattern) => [...text.matchAll(pattern)].map(([, title]) => title);

const script = (number) =>
  `${functionsOf(number, (name, body) => `exports.${name} = (a, b) => ${body};`)}\n`;

const FORKING = `import os
from _pytest.runner import runtestprotocol
def pytest_runtest_protocol(item):
    if not os.fork():
        os._exit(any(report.failed for report in runtestprotocol(item, log=False)))
    if os.wait()[1]:
        print(f"::{item.name} FAILED", flush=True)
    return True
`;
const jestTest = ({ title, call, answer }) =>
  `test('${title}', () => expect(calc.${call}).toBe(${answer}));`;
const IMPORT = "const calc = require('./calc');";

/**
 * `alone` gives the titles of the tests that fail. `apart` gives the files with which the framework
 * itself starts each test from fresh state.
 */
const FRAMEWORKS = {
  pytest: {
    language: 'python',
    file: 'calc.py',
    write: (number) =>
      functionsOf(number, (name, body) => `def ${name}(a, b):\n    return ${body}\n`),
    suite: 'test_calc.py',
    tests: `import calc\n${eachTest(({ title, call, answer }) => `def test_${title}():\n    assert calc.${call} == ${answer}\n`)}`,
    apart: (tests) => ({ 'test_calc.py': tests, 'conftest.py': FORKING }),
    alone: async (run) =>
      failuresIn((await run(PYTHON, ['-m', 'pytest', '-v'])).stdout, /::test_(\w+) FAILED/g),
  },
  JUnit: {
    language: 'java',
    file: 'Calc.java',
    write: (number) =>
      `public class Calc {\n${functionsOf(number, (name, body) => `  public static int ${name}(int a, int b) { return ${body}; }`)}\n}\n`,
    suite: 'CalcTest.java',
    tests: `import org.junit.jupiter.api.*;\nclass CalcTest {\n${eachTest(({ title, call, answer }) => `  @Test void ${title}() { Assertions.assertEquals(${answer}, Calc.${call}); }`)}\n}\n`,
    async alone(run) {
      const classPath = ['-cp', ['.', ...JUNIT].join(delimiter)];
      await run('javac', [...classPath, 'Calc.java', 'CalcTest.java']);
      const launcher = 'org.junit.platform.console.ConsoleLauncher';
      const { stdout } = await run('java', [...classPath, launcher, '-c', 'CalcTest']);
      return failuresIn(stripVTControlCharacters(stdout), / (\w+)\(\) (?:✘|\[X])/g);
    },
  },
  mocha: {
    language: 'typescript',
    file: 'calc.js',
    write: script,
    suite: 'calc.spec.js',
    tests: `const assert = require('node:assert');\nconst calc = require('./calc');\n${eachTest(({ title, call, answer }) => `it('${title}', () => assert.equal(calc.${call}, ${answer}));`)}\n`,
    async alone(run) {
      const mocha = join(ROOT, 'node_modules', '.bin', 'mocha');
      const { stdout } = await run(process.execPath, [mocha, '-R', 'tap', 'calc.spec.js']);
      return failuresIn(stdout, /^not ok \d+ (\w+)/gm);
    },
  },
  jest: {
    language: 'typescript',
    packages: ['jest@29'],
    file: 'calc.js',
    write: script,
    suite: 'calc.test.js',
    tests: `${IMPORT}\n${eachTest(jestTest)}\n`,
    apart: () =>
      Object.fromEntries(TESTS.map((one) => [`${one.title}.test.js`, IMPORT + jestTest(one)])),
    async alone(run, packages) {
      const jest = join(packages, 'node_modules', 'jest', 'bin', 'jest.js');
      const { stderr } = await run(process.execPath, [jest, '-i', '--verbose', '--config', '{}']);
      return failuresIn(stderr, /✕ (\w+)/g);
    },
  },
};

module.exports = { FRAMEWORKS, TESTS };
