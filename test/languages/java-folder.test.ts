import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { findJdk } from '../../graders/languages/java/jdk';
import { folderWith } from '../support/files';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';
import { expectOutcomes } from './java-support';

const SOLUTION = { 'solutions/sample/java/Box.java': 'public class Box {}' };

function gradeSuite(tests: string, handedIn = {}) {
  const suite = `import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;
    class BoxTest { ${tests} }`;
  return grade(
    { 'Box.java': 'public class Box {}', ...handedIn },
    {
      cases: '[{ name: Suite, suite: { file: BoxTest.java } }]',
      fixtures: { 'BoxTest.java': suite },
      course: SOLUTION,
    },
  );
}

describe('The working folder of Java code', () => {
  needs('java');
  it('holds the sources, classes and data, and a hidden driver only in its own case', () =>
    expectOutcomes(
      {
        'A.java': `import java.io.*; import java.util.*; import java.nio.file.*;
          class A {
            static String files() { return new TreeSet<>(List.of(new File(".").list())).toString(); }
            static String words() throws Exception { return Files.readString(Path.of("words.txt")); }
          }`,
        'words.txt': 'to be',
      },
      {
        'A.files()': '[A.class, A.java, words.txt]',
        'A.words()': 'to be',
        secret: [{ run: { file: 'Secret.java' }, hidden: true }, /Secret.class/],
      },
      {
        files: ['A.java'],
        fixtures: {
          'Secret.java':
            'class Secret { public static void main(String[] a) { System.out.print(A.files()); } }',
        },
      },
    ));

  it("checks a driver's assert, and one in a called method", () =>
    expectOutcomes(
      { 'A.java': 'class A { static int half(int n) { assert n > 0 : "sign"; return n / 3; } }' },
      {
        driver: [{ run: { file: 'Driver.java' } }, /^error: .*AssertionError/],
        'A.half(-1)': /^error: .*AssertionError: sign/,
      },
      {
        fixtures: {
          'Driver.java':
            'class Driver { public static void main(String[] a) { assert A.half(8) == 4; } }',
        },
      },
    ));

  it('is where the system class loader finds the same classes for a suite', async () => {
    const result = await gradeSuite(`
      static int runs;
      void check() throws Exception {
        assertSame(Box.class, ClassLoader.getSystemClassLoader().loadClass("Box"));
        assertEquals(1, ++runs);
      }
      @Test void one() throws Exception { check(); }
      @Test void two() throws Exception { check(); }`);
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });

  it('gives each test of a suite the same identity hashes, with a clock running or not', async () => {
    const body = '{ Thread.sleep(20); fail("" + new Object().hashCode()); }';
    const tests = ['', '', '@Timeout(9)', '@Timeout(9)'].map(
      (limit, index) => `@Test ${limit} void test${index}() throws Exception ${body}`,
    );
    const hashes = (await gradeSuite(tests.join('\n'))).cases[0].parts.map((part) => part.message);
    expect(hashes.join()).to.match(/^(\d+),\1,(\d+),\2$/);
  });

  it("lacks the suite's source, and a student's settings for JUnit", async () => {
    needs('junit');
    const result = await gradeSuite(
      `@Test void looks() { assertFalse(new java.io.File("BoxTest.java").exists()); }
      @Test void waits() throws Exception { Thread.sleep(100); }`,
      { 'junit-platform.properties': 'junit.jupiter.execution.timeout.default=1ms' },
    );
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });

  it('lets no class file that was handed in stand in for a source', async () => {
    const cwd = folderWith({ 'B.java': 'public class B { public static int f() { return 1; } }' });
    const javac = join(dirname((await findJdk()).executable), 'javac');
    execFileSync(javac, ['-J-XX:TieredStopAtLevel=1', 'B.java'], { cwd });
    await expectOutcomes(
      { 'A.java': 'class A {}', 'B.class': readFileSync(join(cwd, 'B.class')) },
      { 'B.f()': 'not-found' },
      { files: ['A.java', 'B.java'] },
    );
  });

  it('seeds a child JVM, and lets it end at code that does not compile', async () => {
    const files = {
      'A.java': `class A {
        public static void main(String[] a) { System.out.print(a.length == 0 ? Math.random() : broken()); }
        static int broken() { return nothing; }
        static String child(String... command) throws Exception {
          Process child = new ProcessBuilder(command).start();
          return new String(child.getInputStream().readAllBytes()) + " " + child.waitFor();
        }
      }`,
    };
    const probes = {
      'A.child("java", "A")': /^0\.\d+ 0$/,
      'A.child("java", "A") === A.child("java", "A")': 'false',
      'A.child("java", "A", "broken")': ' 1',
    };
    expect((await expectOutcomes(files, probes)).cases).to.eql(
      (await expectOutcomes(files, probes)).cases,
    );
  });

  it('does not charge a property for the new JVM that each of its runs takes', async () => {
    const result = await grade(
      {
        'A.java': `class A { static String f(int n) {
          String before = String.format("%.1f", 0.5);
          java.util.Locale.setDefault(java.util.Locale.GERMANY);
          return java.util.stream.Stream.of(before).map(text -> text + n).findAny().get();
        } }`,
      },
      {
        cases: '[{ name: Runs, checks: { file: a.checks.ts }, limits: { seconds: 0.5 } }]',
        fixtures: {
          'a.checks.ts': `import { fc, property, student } from 'katabook/checks';
            it('holds', () => property(fc.nat(9), (n) => student.A.f(n) === '0.5' + n, { runs: 25 }));`,
        },
      },
    );
    expect(statuses(result)).to.eql(['passed']);
  });
});
