// The portable engine, made in each of its three ways and used for what needs more than its own code.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { portableEngine } from '../../graders/authoring/pack/engine';
import { type PackFile, readTree, writeTree } from '../../graders/authoring/pack/files';
import { hashOf } from '../../graders/system/hash';
import { folderWith, REPOSITORY } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import { Layout, unzip } from './layout';
import { calcCourse } from './support';

const SOLUTIONS = {
  'java/Calc.java': 'public class Calc { static int add(int a, int b) { return a + b; } }',
  'python/calc.py': 'def add(a, b):\n    return a + b\n',
  'typescript/Calc.ts': 'export function add(a: number, b: number) { return a + b; }',
};
const solutionsIn = (folder: string) =>
  Object.fromEntries(Object.entries(SOLUTIONS).map(([path, text]) => [folder + path, text]));

describe('the portable engine', function () {
  this.timeout(900_000);
  const bundle = folderWith();
  const cache = folderWith();
  let files: PackFile[];

  const course = courseWith({
    exercise: `
      languages:
        java: { files: [Calc.java] }
        python: { files: [calc.py] }
        typescript: { files: [Calc.ts] }`,
    cases: `
      - { name: Checks, checks: { file: calc.checks.ts } }
      - { name: Rule, rule: { forbids: loop } }
      - name: Suite
        suite: { java: { file: CalcTest.java }, python: { file: test_calc.py }, typescript: { file: calc.test.ts } }`,
    fixtures: {
      'calc.checks.ts': `
        import { fc, property, student } from 'katabook/checks';
        it('adds 0', () => property(fc.nat(9), (n) => student.Calc.add(n, 0) === n, { runs: 3 }));`,
      'CalcTest.java': `
        class CalcTest {
          @org.junit.jupiter.api.Test void adds() { org.junit.jupiter.api.Assertions.assertEquals(3, Calc.add(1, 2)); }
        }`,
      'test_calc.py': 'from calc import add\ndef test_adds(): assert add(1, 2) == 3\n',
      'calc.test.ts': `
        import { expect } from 'chai';
        import { add } from './Calc';
        it('adds', () => expect(add(1, 2)).to.equal(3));`,
    },
    course: solutionsIn('solutions/sample/'),
  });

  function run(engine: string, cwd: string, ...args: string[]): string {
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [join(engine, 'dist/cli/main.js'), ...args],
      {
        cwd,
        env: { PATH: process.env.PATH, KATABOOK_CACHE: cache },
        encoding: 'utf8',
      },
    );
    expect(status, stdout + stderr).to.equal(0);
    return stdout;
  }

  function expectMakesTheSameEngine(engine: string) {
    const cwd = calcCourse({ cases: '- { name: A, manual: true }' });
    run(engine, cwd, 'pack', 'sample', '--for', 'gradescope', '--out', 'a.zip');
    unzip(join(cwd, 'a.zip'), join(cwd, 'unpacked'));
    const outline = (each: PackFile[]) =>
      each.map(({ path, bytes }) => `${path} ${hashOf(bytes)}`).sort();
    expect(outline(readTree(join(cwd, 'unpacked', 'engine'), () => true))).to.deep.equal(
      outline(files),
    );
  }

  before(async () => {
    files = await portableEngine();
    writeTree(bundle, files);
  });

  it('grades checks, rules, JUnit, pytest and mocha in all three languages, with coverage and the report', () => {
    needs('java', 'python', 'junit', 'pytest');
    const out = join(folderWith(), 'out');
    run(bundle, course, 'grade', 'sample', folderWith(solutionsIn('')), '--out', out, '--coverage');
    const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
    expect(submissions).to.have.length(3);
    for (const { score, coverage } of submissions) {
      expect(score).to.equal(3);
      expect(coverage.lines.covered).to.be.above(0);
    }
    expect(readFileSync(join(out, 'report.html'), 'utf8')).to.include('<script');
  });

  it("writes one submission's coverage", () => {
    const out = join(folderWith(), 'out');
    run(bundle, course, 'coverage', 'sample', 'solutions/sample/typescript', '--out', out);
    expect(
      ['lcov.info', 'index.html'].filter((name) => !existsSync(join(out, name))),
    ).to.deep.equal([]);
  });

  it('runs JUnit, pytest and mocha in all three languages under Landlock', function () {
    needs('java', 'python', 'junit', 'pytest');
    if (process.platform !== 'linux' || process.getuid?.() !== 0) return this.skip();
    run(bundle, course, 'pack', 'sample', '--for', 'gradescope', '--out', 'a.zip');
    const layout = new Layout(join(course, 'a.zip'));
    try {
      const { status, log } = layout.run('source/setup.sh');
      expect(status, log).to.equal(0);
      expect(log).to.include('Sandbox: landlock');
    } finally {
      layout.remove();
    }
  });

  it('is the same when it copies itself', () => expectMakesTheSameEngine(bundle));

  it('is the same from an installed package, whose dependencies lie beside it', () => {
    const modules = join(folderWith(), 'node_modules');
    const manifest = readFileSync(join(REPOSITORY, 'package.json'));
    writeTree(join(modules, 'katabook'), [
      ...files.filter(({ path }) => !path.startsWith('node_modules/')),
      { path: 'package.json', bytes: manifest },
    ]);
    for (const name of Object.keys(JSON.parse(manifest.toString()).dependencies)) {
      mkdirSync(dirname(join(modules, name)), { recursive: true });
      symlinkSync(join(REPOSITORY, 'node_modules', name), join(modules, name), 'junction');
    }
    expectMakesTheSameEngine(join(modules, 'katabook'));
  });
});
