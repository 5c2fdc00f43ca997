import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { parse } from 'yaml';
import { initCourse } from '../../graders/authoring/init';
import { newExercise, type NewOptions } from '../../graders/authoring/new';
import { verifyExercise } from '../../graders/authoring/verify';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { outputsOf } from '../../graders/authoring/new/file-names';
import { languageById } from '../../graders/languages';
import { filesUnder } from '../../graders/system/files';
import { jarOf } from '../docs/jar';
import { katabook } from '../support/cli';
import { dedent, type Files, folderWith, REPOSITORY, writeFiles } from '../support/files';
import { needs } from '../support/needs';

describe('new', () => {
  const grader = new Grader({ jobs: 1 });
  after(() => grader.close());

  function emptyCourse() {
    const course = folderWith();
    initCourse(course, false);
    return course;
  }

  /** Makes an exercise, which must verify with no doubt. */
  async function made(options: NewOptions) {
    const course = emptyCourse();
    const { notes, problems } = await newExercise(grader, course, 'task', options);
    expect(problems).to.deep.equal([]);
    const exercise = await readExercise(course, 'task');
    const { findings, references } = await verifyExercise(grader, course, exercise);
    expect(findings).to.deep.equal([]);
    const read = (path: string) => readFileSync(join(course, path), 'utf8');
    return {
      course,
      references,
      notes: notes.join('\n'),
      languages: parse(read('exercises/task/exercise.yaml')).languages,
      cases: parse(read('fixtures/task/cases.yaml')),
    };
  }
  const from = (files: Files) => made({ from: folderWith(files) });

  it('makes a sample that verifies in all three languages', async () => {
    needs('java', 'python');
    const { references } = await made({ languages: ['java', 'typescript', 'python'] });
    expect(references.map(({ score }) => score)).to.deep.equal([10, 10, 10]);
  });

  it('makes a sample C program and C++ one', async () => {
    needs('cc');
    const { references } = await made({ languages: ['c', 'cpp'] });
    expect(references.map(({ score }) => score)).to.deep.equal([4, 4]);
  });

  it('takes a Java project with packages, JUnit, helpers, data and jars', async () => {
    needs('java', 'junit');
    const { course, languages, cases, notes } = await from({
      'pom.xml':
        '<dependency><artifactId>junit</artifactId></dependency><dependency><artifactId>guava</artifactId></dependency>',
      'src/main/java/lab/build/Scale.java': `package lab.build;
        // Tried with org.junit.Test, as @Test void weighs().
        public class Scale implements Weigher {
          public double weigh(double mass) { return mass * physics.Constants.gravitation(); }
        }`,
      'src/main/java/lab/build/Weigher.java':
        'package lab.build; public interface Weigher { double weigh(double mass); }',
      'starter/Weigher.java':
        'package lab.build; public interface Weigher { double weigh(double mass); }\r\n',
      'src/test/java/lab/build/ScaleTest.java': `package lab.build;
        import org.junit.Test;
        public class ScaleTest extends Base {
          @Test public void weighsTheSample() throws Exception {
            String mass = java.nio.file.Files.readString(java.nio.file.Path.of("data/mass.txt"));
            near(6.674e-11 * 2, new Scale().weigh(Double.parseDouble(mass)));
          }
          @Test public void weighsOne() { near(6.674e-11, new Scale().weigh(1)); }
        }`,
      'src/test/java/lab/build/Base.java': `package lab.build;
        import org.junit.Assert;
        public abstract class Base { void near(double a, double b) { Assert.assertEquals(a, b, 1e-20); } }`,
      'data/mass.txt': '2',
      'lib/physics.jar': jarOf(join(REPOSITORY, 'test/data/recipes/physics/Constants.java')),
      'scale.jar': zipSync({ 'lab/build/Scale.class': new Uint8Array() }),
      'target/generated/Scale.java': 'class Scale {}',
      '.idea/workspace.xml': '',
    });
    expect(languages).to.deep.equal({
      java: { files: ['lab/build/Scale.java'], libraries: ['lib/physics.jar'] },
    });
    expect(cases).to.deep.equal([
      {
        name: 'ScaleTest',
        points: 2,
        suite: { file: ['ScaleTest.java', 'Base.java'] },
        inputs: { 'data/mass.txt': { file: 'data/mass.txt' } },
      },
    ]);
    expect(notes).to.include('asks for guava.').and.include('Left out: scale.jar, target/.');
    expect(filesUnder(join(course, 'exercises/task/starter'))).to.deep.equal([
      'java/lab/build/Weigher.java',
    ]);
  });

  it('takes a Python package with pytest files', async () => {
    needs('python', 'pytest');
    const { languages, cases } = await from({
      'src/shop/__init__.py': '',
      'src/shop/prices.py': 'def double(price):\n    return 2 * price\n',
      'setup.py': 'from setuptools import setup\nsetup()\n',
      'tests/conftest.py': 'import pytest\n@pytest.fixture\ndef price():\n    return 4\n',
      'tests/test_prices.py': dedent(`
        from shop.prices import double
        def test_doubles(price):
            assert double(price) == 8
      `),
      'venv/pyvenv.cfg': '',
      'venv/lib/other.py': '',
    });
    expect(languages.python.files).to.deep.equal(['shop/prices.py']);
    expect(cases[0].suite.file).to.deep.equal(['test_prices.py', 'conftest.py']);
  });

  it('takes mocha files and NAME.in files, and records an absent NAME.out', async () => {
    const { languages, references } = await from({
      'src/double.js': 'exports.double = (n) => 2 * n;',
      'src/main.js': `console.log(require('./double').double(require('fs').readFileSync(0, 'utf8')));`,
      'eslint.config.js': '',
      'test/double.test.js': `
        const assert = require('assert');
        const { double } = require('../src/double');
        it('doubles', () => assert.equal(double(2), 4));`,
      'samples/1.in': '1',
      'samples/1.ans': '2\r\n',
      'samples/big #2.in': '21',
    });
    expect(languages.typescript.files).to.deep.equal(['main.js', 'double.js']);
    expect(references[0].cases.map(({ name }) => name)).to.deep.equal([
      'double.test',
      '1',
      'big #2',
    ]);
  });

  it('with no tests, records what the program prints, or else leaves the marking to a person', async () => {
    const steady = await from({ 'hello.ts': 'console.log("Hello");' });
    expect(steady.cases).to.deep.equal([{ name: 'Output', run: 'hello.ts', stdout: 'Hello\n' }]);
    const random = await from({ 'dice.ts': 'console.log(Math.random());' });
    expect(random.cases).to.deep.equal([{ name: 'Marked by a person', manual: true }]);
    expect(random.notes).to.include('There were no tests');
  });

  it('takes a file that the solution writes as an answer, and never as an input', async () => {
    const { cases, notes } = await from({
      'loud.ts': `import { readFileSync, writeFileSync } from 'node:fs';
        const OUT = 'out.txt';
        function main() { writeFileSync(OUT, readFileSync('in.txt', 'utf8').toUpperCase()); }
        if (require.main === module) main();`,
      'in.txt': 'hello\n',
      'expected/out.txt': 'HELLO\n',
    });
    expect(cases[0].inputs).to.have.all.keys('in.txt');
    expect(cases[0].writes).to.deep.equal({ 'out.txt': 'HELLO\n' });
    expect(notes).to.include('Taken as input: in.txt.');
  });

  it('tells code that replaces a file from code that reads it or adds to it', () => {
    const samples = {
      java: `new PrintWriter(new File("a")); new PrintWriter(new FileWriter("b", true));
        Files.writeString(Path.of("c"), text); Files.write(Paths.get("d"), lines, APPEND); new File("e");`,
      python: `open("a", "w"); open('b', 'a'); Path("c").write_text(text); open("d")`,
      typescript: `writeFileSync('a', text); appendFileSync('b', text); writeFile("c", text)`,
      cpp: `fopen("a", "w"); fopen("b", "r"); ofstream out("c"); ofstream log("d", ios::app);`,
    };
    for (const [id, code] of Object.entries(samples)) {
      const names = [...code.matchAll(languageById(id).authoring().conventions.overwrites)].map(
        ([, name]) => name,
      );
      expect(names, id).to.deep.equal(['a', 'c']);
    }
  });

  it('knows an output file whose name is held in a constant', () => {
    const samples = {
      java: `static final String OUT = "a"; static final Path BOTH = Path.of("b");
        static final Path LAST = Path.of("c");
        new PrintWriter(Main.OUT); Files.writeString(BOTH, Files.readString(BOTH));
        Files.writeString(LAST, text);
        System.out.println("Wrote " + OUT);`,
      python: `OUT: str = "a"\nBOTH = 'b'\nLAST = Path("c")  # the summary
        open(OUT, "w"); open(BOTH, "w"); LAST.write_text(text)
        print("Wrote", OUT)
        print(open(BOTH).read())`,
      typescript: `const OUT = 'a'; const BOTH = 'b'; const LAST: string = "c"
        writeFileSync(OUT, text); writeFileSync(BOTH, load(folder, BOTH)); writeFile(LAST, text)`,
      cpp: `#define OUT "a"\nconst char *BOTH = "b"; const char LAST[] = "c";
        fopen(OUT, "w"); fopen(BOTH, "r"); fopen(BOTH, "w"); ofstream out(LAST);`,
    };
    for (const [id, code] of Object.entries(samples)) {
      const { conventions } = languageById(id).authoring();
      expect(outputsOf(code, conventions), id).to.deep.equal(['a', 'c']);
    }
  });

  it('refuses, with the cause, and writes nothing', async () => {
    const cwd = emptyCourse();
    writeFiles(cwd, {
      'solutions/Taken/notes.txt': 'mine',
      'notes/README.md': '',
      'tests-only/test_a.py': 'def test_a(): pass',
      'twice/one/A.java': 'class A {}',
      'twice/two/A.java': 'class A {}',
    });
    const refusals = {
      taken: 'Taken already exists',
      '../up': 'cannot be an id',
      'a --language cobol': 'no language "cobol"',
      'a --from nowhere': 'nowhere cannot be read: it does not exist',
      'a --from notes': 'holds no source file',
      'a --from tests-only': 'holds no solution in Python',
      'a --from twice': 'one/A.java and two/A.java would both be A.java',
    };
    for (const [args, words] of Object.entries(refusals)) {
      const { status, stderr } = await katabook(['new', ...args.split(' ')], { cwd });
      expect([status, stderr.includes(words)], stderr).to.deep.equal([2, true]);
    }
    expect(filesUnder(join(cwd, 'exercises'))).to.deep.equal([]);
    expect(existsSync(join(cwd, 'fixtures/a'))).to.equal(false);
    expect((await katabook(['new', 'a'], { cwd: folderWith() })).stderr).to.include(
      'katabook init',
    );
  });
});
