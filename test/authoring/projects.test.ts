import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { parse } from 'yaml';
import { draftOfProject } from '../../graders/authoring/new/from-solution';
import { Project } from '../../graders/authoring/new/project';
import { verifyExercise } from '../../graders/authoring/verify';
import { readExercise } from '../../graders/course/exercise';
import { emptyCourse, imported, refusal } from '../import/support';
import { katabook } from '../support/cli';
import { dedent, type Files, folderWith, writeFiles } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const dedented = (files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedent(text)]));

/** Without the keys that are not written. */
function draft(files: Record<string, string>) {
  const {
    setup,
    cases,
    notes,
    files: made,
  } = draftOfProject(new Project(folderWith(dedented(files)), []));
  return {
    ...JSON.parse(JSON.stringify({ setup, cases })),
    notes: notes.join('\n'),
    made: [...made.keys()],
  };
}

const zipOf = (files: Record<string, string>) =>
  zipSync(
    Object.fromEntries(
      Object.entries(dedented(files)).map(([path, text]) => [path, Buffer.from(text)]),
    ),
  );

async function made(files: Files, from = '.') {
  const cwd = emptyCourse();
  const run = await katabook(['new', 'task', '--from', join(folderWith(files), from)], { cwd });
  expect(run.status, run.stderr).to.equal(0);
  const exercise = await readExercise(cwd, 'task');
  const score = async (work: Files) => {
    const { score, max, reason } = await sharedGrader().grade(exercise, submissionOf(work));
    return reason ?? `${score}/${max}`;
  };
  return { cwd, exercise, score };
}

const CALC = { 'src/main/java/Calc.java': 'class Calc {}' };

describe("a project's build files", () => {
  it("give Maven's dependencies, or the pom.xml itself where a parent has their versions", () => {
    const dependency = (group: string, artifact: string, version = '') =>
      `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${version && `<version>${version}</version>`}</dependency>`;
    const pom = `<project><properties><m.version>5.1</m.version><maven.compiler.release>21</maven.compiler.release></properties>
      ${dependency('org.junit.jupiter', 'junit-jupiter')}${dependency('org.mockito', 'mockito-junit-jupiter', '${m.version}')}
      <!-- ${dependency('a', 'old', '1')} --><build>${dependency('a', 'plugin', '1')}</build></project>`;
    expect(draft({ ...CALC, 'pom.xml': pom }).setup).to.deep.equal({
      files: ['Calc.java'],
      packages: ['org.mockito:mockito-junit-jupiter:5.1'],
      release: 21,
    });
    const child = draft({
      ...CALC,
      'pom.xml': `<project><parent></parent>${dependency('a', 'b')}</project>`,
    });
    expect(child.setup.packages).to.deep.equal({ file: 'pom.xml' });
    expect(child.made).to.include('exercises/pom.xml');
  });

  it("give Gradle's, however they are written", () => {
    const { setup, notes } = draft({
      ...CALC,
      'build.gradle': `
        def gsonVersion = '2.11.0'
        dependencies {
          testImplementation platform("org.junit:junit-bom:5.10.0")
          testImplementation "org.junit.jupiter:junit-jupiter"
          implementation "com.google.code.gson:gson:$gsonVersion"
          // implementation 'a:old:1'
          testImplementation group: 'org.assertj', name: 'assertj-core', version: '3.25.1'
          implementation(libs.commons.lang)
          implementation 'a:managed'
        }`,
      'gradle/libs.versions.toml': `
        [versions]
        lang = "3.14.0"
        [libraries]
        commons-lang = { module = "org.apache.commons:commons-lang3", version.ref = "lang" }`,
    });
    expect(setup.packages).to.deep.equal([
      'com.google.code.gson:gson:2.11.0',
      'org.assertj:assertj-core:3.25.1',
      'org.apache.commons:commons-lang3:3.14.0',
    ]);
    expect(notes).to.include('asks for a:managed.');
  });

  it("give npm's and pip's, without the tools", () => {
    const npm = draft({
      'package.json': JSON.stringify({
        dependencies: { lodash: '^4' },
        devDependencies: { eslint: '9', jest: '^29', '@types/jest': '29' },
      }),
      'src/cart.ts': "import sum from 'lodash/sum';",
    });
    expect(npm.setup.packages).to.deep.equal(['jest@^29', 'lodash@^4']);
    const pip = draft({
      'requirements.txt': 'numpy==2.0  # arrays\npytest>=7\n-e .\n',
      'pyproject.toml': '[project]\ndependencies = ["numpy", "requests[socks]>=2"]',
      'survey.py': 'x = 1',
    });
    expect(pip.setup.packages).to.deep.equal(['numpy', 'requests[socks]>=2']);
    expect(npm.notes + pip.notes).not.to.include('Left out');
  });

  it("give the runner's aliases, and name the settings that are lost", () => {
    const code = { 'src/cart.js': 'exports.a = 1;', 'cart.test.js': "it('a', f);" };
    const { notes, made } = draft({
      ...code,
      'package.json': JSON.stringify({ jest: { testTimeout: 9, collectCoverage: true } }),
      'jest.config.ts': `
        const config: Config = {
          ...base,
          preset: 'ts-jest',
          resetMocks: true,
          setupFiles: ['./gone.js', 'dotenv/config'],
          moduleNameMapper: { '^a$': pick(), '^fs$': './disk.js', '^(.*).js$': '$1', '^@/(.*)': '<rootDir>/src/$1' },
        };
        export default config;`,
      'vite.config.js': 'export default load();',
      'notes.txt': '',
    });
    expect(made).to.include('exercises/starter/typescript/aliases.config.json');
    expect(notes.split('\n')).to.include.members([
      'Not carried over from package.json: testTimeout.',
      'Not carried over from jest.config.ts: ...base, resetMocks, setupFiles "./gone.js" (there is no such file), moduleNameMapper "^a$", moduleNameMapper "^fs$".',
      'Not carried over from vite.config.js: all of it, which could not be read without running it.',
      'The build asks for dotenv/config. Add each to "packages" in exercise.yaml, with its version.',
      'Left out: notes.txt.',
    ]);
  });
});

describe("a project's tests", function () {
  this.timeout(300_000);

  it('take their library as a helper, and leave their runners out', () => {
    const { setup, cases } = draft({
      'src/lab/Pile.java': 'package lab; public class Pile {}',
      'src/lab/PileTest.java': `package lab; import org.junit.Test; import x.jh61b.GradedTest;
        public class PileTest { @Test @GradedTest(max_score = 2) public void a() { new Pile(); } }`,
      'src/lab/AllTests.java': `package lab; import org.junit.runners.Suite;
        @Suite.SuiteClasses(PileTest.class) public class AllTests extends Report {}`,
      'src/lab/Report.java': 'package lab; public class Report {}',
      'src/x/jh61b/GradedTest.java': 'package x.jh61b; public @interface GradedTest {}',
      'src/x/jh61b/TestResult.java': 'package x.jh61b; public class TestResult {}',
    });
    expect(setup.files).to.deep.equal(['lab/Pile.java']);
    expect(cases).to.deep.equal([
      { name: 'Tests', suite: { file: ['lab/PileTest.java', 'x/jh61b/GradedTest.java'] } },
    ]);

    const tmc = draft({
      'src/hello.py': 'print(1)',
      'test/test_hello.py':
        "from tmc import points\nname = 'src.hello'\n@points('1')\ndef test_a(): pass",
      'tmc/__init__.py': 'from .points import points',
      'tmc/__main__.py': 'import unittest',
      'tmc/points.py': '',
      'tmc/utils.py': '',
    });
    expect(tmc.setup.files).to.deep.equal(['src/hello.py']);
    expect(tmc.cases[0].suite.file).to.have.members([
      'test/test_hello.py',
      'tmc/__init__.py',
      'tmc/points.py',
      'tmc/utils.py',
    ]);
  });

  it('earn nothing while they are switched off, and are turned on where nearly all are', () => {
    const java = (name: string, on: number, off: number, before = '') => ({
      [`src/test/java/${name}.java`]: [
        `import org.junit.jupiter.api.*;\n${before}class ${name} {`,
        ...Array(on).fill('  @Test\n  void on() {\n  }\n'),
        ...Array(off).fill('  @Test\n  @Disabled("later")\n  void off() {\n  }\n'),
        '}',
      ].join('\n'),
    });
    const { cases, notes } = draft({
      ...CALC,
      ...java('ATest', 1, 16),
      ...java('BTest', 20, 2),
      ...java('CTest', 3, 0, '@Disabled\n'),
    });
    expect(cases.map(({ name, points, skipped }) => [name, points, skipped])).to.deep.equal([
      ['ATest', 17, 'run'],
      ['BTest', 20, undefined],
    ]);
    expect(notes).to.include('CTest has 3 of its 3 tests switched off');
    const script = draft({
      'a.ts': 'export {}',
      'a.test.ts': "it('a', f);\nxit('b', f);\ndescribe.skip('c', () => {\n  it('d', f);\n});",
    });
    expect(script.cases[0]).to.include({ points: 3, skipped: 'run' });
  });

  it('stay off in an Exercism exercise that has only a few switched off', () => {
    const { cases } = draft({
      '.meta/config.json': JSON.stringify({ files: { solution: ['sums.py'] } }),
      'sums.py': 'x = 1',
      'sums_test.py': `
        def test_a(): pass
        def test_b(): pass
        @pytest.mark.skip("too slow for most")
        def test_c(): pass`,
    });
    expect(cases).to.deep.equal([
      { name: 'sums_test', points: 2, suite: { file: 'sums_test.py' } },
    ]);
  });

  it('may start many threads, and verify names the limits where they may not', async () => {
    needs('python', 'pytest');
    const { cwd, score } = await made(
      dedented({
        'one.py': 'ONE = 1',
        'test_one.py': `
          import threading, one
          def test_together():
              threading.stack_size(65536)
              gate = threading.Barrier(101)
              for _ in range(100): threading.Thread(target=gate.wait, daemon=True).start()
              gate.wait()
              assert one.ONE == 1`,
      }),
    );
    expect(await score({ 'one.py': 'ONE = 1' })).to.equal('1/1');
    writeFiles(cwd, {
      'fixtures/task/cases.yaml': '- { name: A, suite: { file: test_one.py } }',
      'fixtures/task/test_one.py': 'def test_loud():\n    while True: print("x" * 999)',
    });
    const { findings } = await verifyExercise(sharedGrader(), cwd, await readExercise(cwd, 'task'));
    expect(findings[0]?.message).to.include('higher "limits"').and.not.include('by hand');
  });

  it('keep src/ where they build the path of a source in it', async () => {
    needs('python', 'pytest');
    const { score } = await made(
      dedented({
        'src/hi.py': 'print("hi")',
        'tests/test_hi.py': `
          import pathlib, subprocess, sys
          def test_hi():
              program = pathlib.Path(__file__).parents[1] / 'src' / 'hi.py'
              assert subprocess.check_output([sys.executable, program]).strip() == b'hi'`,
      }),
    );
    expect(await score({ 'hi.py': 'print("hi")' })).to.equal('1/1');
    expect(await score({ 'src/hi.py': 'print("ho")' })).to.equal('0/1');
  });

  it("are a track's own in an Exercism exercise, with its stub and its example", async () => {
    needs('java', 'junit');
    const twofer = (body: string) =>
      `class Twofer { String twofer(String name) { return ${body}; } }`;
    const { exercise, grade, cwd } = await imported(
      dedented({
        'two-fer/.meta/config.json': JSON.stringify({
          files: {
            solution: ['src/main/java/Twofer.java'],
            example: ['.meta/src/reference/java/Twofer.java'],
          },
        }),
        'two-fer/.meta/src/reference/java/Twofer.java': twofer('Words.one(name)'),
        'two-fer/.meta/src/reference/java/Words.java':
          'class Words { static String one(String name) { return name == null ? "you" : name; } }',
        'two-fer/.docs/instructions.md': '# Instructions\n\nShare.',
        'two-fer/src/main/java/Twofer.java': twofer('null'),
        'two-fer/src/test/java/TwoferTest.java': `
          import org.junit.jupiter.api.*;
          class TwoferTest {
            @Test void noName() { Assertions.assertEquals("you", new Twofer().twofer(null)); }
            @Disabled("Remove to run test")
            @Test void name() { Assertions.assertEquals("Bo", new Twofer().twofer("Bo")); }
          }`,
      }),
    );
    expect([exercise.id, exercise.languages.java?.files]).to.deep.equal([
      'two-fer',
      ['Twofer.java'],
    ]);
    expect(readFileSync(join(cwd, 'exercises/two-fer/two-fer.kata.md'), 'utf8')).to.include(
      'Share.',
    );
    expect(await grade({ 'Twofer.java': twofer('"you"') })).to.include({ score: 1, max: 2 });
  });

  it('find their data and the program from their own place', async () => {
    needs('python', 'pytest');
    const count = (body: string) => `import sys\ndef count(path): return ${body}\n
if __name__ == '__main__': print(count(sys.argv[1]))`;
    const { score } = await made(
      dedented({
        'count.py': count('len(open(path).readlines())'),
        'samples/two.txt': 'a\nb\n',
        'tests/data/1.txt': 'a\n',
        'tests/helpers.py': `
          import os
          def data(n): return os.path.join(os.path.dirname(__file__), 'data', f'{n}.txt')`,
        'tests/test_near.py': `
          from tests.helpers import data
          from count import count
          def test_one(): assert count(data(1)) == 1`,
        'tests/cli/test_far.py': `
          import pathlib, subprocess, sys
          TOP = pathlib.Path(__file__).parents[2]
          def test_two():
              command = [sys.executable, TOP / 'count.py', TOP / 'samples' / 'two.txt']
              assert int(subprocess.check_output(command)) == 2`,
      }),
    );
    expect(await score({ 'count.py': count('len(list(open(path)))') })).to.equal('2/2');
    expect(await score({ 'count.py': count('1') })).to.equal('1/2');
  });

  it('find folders, namesakes and JSON files though src/ is gone', async () => {
    const work = {
      'src/index.js': "module.exports = { ...require('./in'), ...require('./out/size') };",
      'src/in/index.js': "exports.read = require('./size').size;",
      'src/in/size.js': 'exports.size = () => 1;',
      'src/out/size.js': 'exports.size = () => 2;',
    };
    const { score } = await made(
      dedented({
        ...work,
        'samples/sizes.json': '[1, 2]',
        'test/data/one.txt': '1',
        'test/all.test.js': `
          const { equal } = require('assert');
          const sizes = require('../samples/sizes');
          const one = require('fs').readFileSync(__dirname + '/data/one.txt', 'utf8');
          it('top', () => equal(require('../src').read(), one));
          it('folder', () => equal(require('../src/in').read(), sizes[0]));
          it('namesake', () => equal(require('../src/out/size').size(), sizes[1]));`,
      }),
    );
    expect(await score(work)).to.equal('3/3');
    expect(await score({ ...work, 'src/out/size.js': 'exports.size = () => 1;' })).to.equal('2/3');
  });

  it("are the solution's doctests where there are no others", async () => {
    needs('python', 'pytest');
    const homework = (twice: string, shown = '6') => `
def twice(n):
    """Doubles.

    >>> twice(3)
    ${shown}
    """
    return ${twice}
def half(n):
    '''
    >>> half(4)
    2
    '''
    return n // 2
def other():
    """No example."""
`;
    const { score } = await made({
      'hw.py': homework('2 * n'),
      'given.py': homework('2 * n'),
      'starter/given.py': homework('2 * n'),
    });
    expect(await score({ 'hw.py': homework('n + n') })).to.equal('2/2');
    expect(await score({ 'hw.py': homework('n', '3') })).to.equal('1/2');
  });

  const AUTOGRADER = {
    run_autograder: 'cp /autograder/submission/calc.py /autograder/source/\npython3 run_tests.py',
    'setup.sh': 'pip3 install -r /autograder/source/requirements.txt',
    'run_tests.py':
      'import unittest\nunittest.TextTestRunner().run(unittest.defaultTestLoader.discover("tests"))',
    'oracle.py': 'def add(a, b): return a + b',
    'tests/test_add.py': `
      import unittest, os
      import oracle
      from calc import add
      class Add(unittest.TestCase):
          def test_small(self): self.assertEqual(add(2, 2), oracle.add(2, 2))
          def test_large(self): self.assertEqual(add(20, 2), 22)`,
  };

  it("come from a Gradescope autograder's zip, which has no reference", async () => {
    needs('python', 'pytest');
    const { cwd, differences } = await imported({ 'lab.zip': zipOf(AUTOGRADER) }, 'lab.zip');
    expect(differences).to.include('solutions/lab/python/');
    writeFiles(cwd, { 'solutions/lab/python/calc.py': 'def add(a, b): return a * b' });
    const exercise = await readExercise(cwd, 'lab');
    expect(exercise.languages.python?.files).to.deep.equal(['calc.py']);
    const { findings } = await verifyExercise(sharedGrader(), cwd, exercise);
    expect(findings[0]?.message)
      .to.include('earns 1 of 2')
      .and.include('by hand')
      .and.not.include('record');
  });

  it("show what is handed in where the autograder's script does not, and keep its own code from students", () => {
    const everything = { ...AUTOGRADER, run_autograder: 'cp -r /autograder/submission/* .' };
    expect(draft(everything).setup.files).to.deep.equal(['calc.py']);
    const { made } = draft({ ...AUTOGRADER, 'incorrect_1/calc.py': 'x', 'solution/calc.py': 'y' });
    expect(made).to.have.members([
      'solutions/python/calc.py',
      'fixtures/oracle.py',
      'fixtures/tests/test_add.py',
    ]);
  });

  it('do not require a file that the autograder does without', () => {
    const { setup } = draft({
      ...AUTOGRADER,
      run_autograder: `
        cp /autograder/submission/calc.py /autograder/submission/table.csv .
        cp /autograder/submission/README.txt .
        if [ -f /autograder/submission/extra.csv ]; then echo more; fi`,
    });
    expect(setup).to.deep.equal({
      files: ['calc.py', 'table.csv'],
      optional: ['README.txt', 'extra.csv'],
    });
  });

  it("run as a tool where they are an autograder's own script", async () => {
    needs('python');
    const { score } = await made(
      {
        'lab.zip': zipOf({
          'lab/run_autograder': `#!/bin/sh
            python3 /autograder/submission/hi.py | cmp -s - /autograder/source/out && n=3 || n=0
            echo '{"tests":[{"name":"a","score":'$n',"max_score":3},{"name":"b","score":1,"max_score":1}]}' >/autograder/results/results.json`,
          'lab/out': 'hi\n',
          'lab/solution/hi.py': 'print("hi")',
        }),
      },
      'lab.zip',
    );
    expect(await score({ 'hi.py': 'print("hi")' })).to.equal('100/100');
    expect(await score({ 'hi.py': 'print("ho")' })).to.equal('25/100');
  });

  it('run as a tool where make runs them', async () => {
    needs('cc');
    const twice = (body: string) => `#include "twice.h"\nint twice(int n) { return ${body}; }`;
    const header = { 'include/twice.h': 'int twice(int n);' };
    const { score, cwd } = await made({
      Makefile:
        'CFLAGS = -std=c99 -g -Iinclude\ntest:\n\t$(CC) $(CFLAGS) -o t test_twice.c src/twice.c && ./t\n',
      'src/twice.c': twice('2 * n'),
      ...header,
      'test_twice.c': '#include "twice.h"\nint main(void) { return twice(3) != 6; }',
    });
    expect(
      parse(readFileSync(join(cwd, 'exercises/task/exercise.yaml'), 'utf8')).languages,
    ).to.deep.equal({
      c: { files: ['include/twice.h', 'src/twice.c'], flags: ['-std=c99', '-Iinclude'] },
    });
    expect(await score({ ...header, 'src/twice.c': twice('n + n') })).to.equal('10/10');
    expect(await score({ ...header, 'src/twice.c': twice('n') })).to.equal('0/10');
  });

  it('must have their answers for import, which runs nothing', async () => {
    expect(await refusal({ 'package.json': '{}', 'a.js': 'console.log(1)' })).to.include('--from');
  });
});
