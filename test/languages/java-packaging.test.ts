import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findJdk } from '../../graders/languages/java/jdk';
import { repairPackaging } from '../../graders/languages/java/build/packaging';
import { folderWith, type Files } from '../support/files';
import { needs } from '../support/needs';
import { expectOutcomes, type Options, type Probes } from './java-support';

const DRIVER = `class Driver {
  public static void main(String[] args) { System.out.print(new A().getClass().getName()); }
}`;

async function notesOf(files: Files, probes: Probes, options?: Options) {
  const result = await expectOutcomes(files, probes, options);
  expect(result.compileErrors).to.deep.equal([]);
  return result.notes.join('\n');
}

describe('Java packaging', () => {
  needs('java');
  it('ignores package lines, so that a driver sees classes that are not public', async () => {
    const notes = await notesOf(
      {
        'A.java': 'package hw.one; class A { }',
        'B.java': 'package hw.one\nclass B extends A { }',
      },
      { driver: [{ run: { file: 'Driver.java' } }, 'A'], 'new B() instanceof A': 'true' },
      { fixtures: { 'Driver.java': DRIVER } },
    );
    expect(notes).to.equal('Ignored the package lines of A.java and B.java.');
  });

  it('keeps every kind of reference between packages, and line numbers', async () => {
    const result = await expectOutcomes(
      {
        'A.java': `package app;
          import static tools.Maths.twice;
          import tools.Maths.Box;
          import tools.*;
          import app.B;
          public class A {
            static int f() { return twice(1) + new Box().size + tools.Maths.twice(2) + B.ONE; }
            static String text() { return new Box().getClass().getName() + " tools.Maths"; }
            static int boom() { return 1 / Maths.twice(0); }
          }`,
        'B.java': 'class B { static final int ONE = 1; }',
        'tools/Maths.java': `package tools;
          public class Maths {
            public static int twice(int x) { return 2 * x; }
            public static class Box { public int size = 10; }
          }`,
      },
      { 'A.boom()': 'error', 'A.f()': '17', 'A.text()': 'Maths$Box tools.Maths' },
      { files: ['A.java', 'B.java'] },
    );
    expect(result.compileErrors).to.deep.equal([]);
    expect(result.cases[0]!.parts[0]!.trace![0]).to.include({ file: 'A.java', line: 9 });
  });

  it('ignores an import from a package that was taken away', async () => {
    const files = {
      'A.java': 'import hw.B; class A extends B { }',
      'B.java': 'class B { int x = 1; }',
    };
    expect(await notesOf(files, { 'new A().x': '1' })).to.include(
      'A.java imports your own classes',
    );
  });

  it('leaves a helper in its own package alone', async () => {
    const files = {
      'A.java': 'import util.Box; class A { static String f() { return Box.class.getName(); } }',
      'util/Box.java': 'package util; public class Box { }',
    };
    expect(await notesOf(files, { 'A.f()': 'util.Box' }, { files: ['A.java'] })).to.equal('');
  });

  describe('when the exercise expects a package', () => {
    const options = { fixtures: { 'Driver.java': `import shapes.A; ${DRIVER}` } };
    const run = { run: { file: 'Driver.java' } };

    it('keeps it', async () => {
      const files = { 'shapes/A.java': 'package shapes; public class A { }' };
      expect(await notesOf(files, { driver: [run, 'shapes.A'] }, options)).to.equal('');
    });

    it('lets the driver find a class that lacks it', async () => {
      await notesOf({ 'shapes/A.java': 'class A { }' }, { driver: [run, /A$/] }, options);
    });

    it("moves a file into its starter's", async () => {
      const starter = 'exercises/sample/starter/java';
      const course = {
        [`${starter}/A.java`]: 'package lab; class A { }',
        [`${starter}/Given.java`]: `package lab; ${DRIVER.replace('Driver', 'Given')}`,
      };
      const notes = await notesOf(
        { 'A.java': 'package mine; class A { }' },
        { given: [{ run: 'Given' }, 'lab.A'] },
        { course },
      );
      expect(notes).to.equal('Read A.java as part of the package lab.');
    });
  });

  it('runs a public class in a file of another name', async () => {
    const notes = await notesOf(
      {
        'Adder.java':
          'public class Main { public static void main(String[] a) { System.out.print(5); } }',
      },
      { adder: [{ run: 'Adder' }, '5'] },
      { files: ['Adder.java'] },
    );
    expect(notes).to.include('public class Main in Adder.java');
  });

  it('leaves out a module declaration', () => {
    const path = 'module-info.java';
    const module = { path, shownAs: path, origin: 'student' as const, text: 'module homework { }' };
    const setup = { files: [], optional: [], starter: [], support: [], libraries: [] };
    expect(repairPackaging([module], setup, 17)).to.deep.include({
      sources: [],
      notes: ['Left out module-info.java: the code runs without a module.'],
    });
  });

  it("prefers the exercise's file to a helper that declares its class again", async () => {
    const notes = await notesOf(
      {
        'A.java': 'class A { static int f() { return 1; } Runner runner; /* was AOld */ }',
        'AOld.java': 'import no.such.Thing; class A { static int f() { return x; } }',
        'Runner.java': 'class A { } class Runner { static int f() { return A.f(); } }',
      },
      { 'A.f()': '1', 'student.Runner.f()': '1' },
      { files: ['A.java'] },
    );
    expect(notes).to.include('Left out A in Runner.java, because A.java declares');
  });

  it('keeps two classes of one name from different packages apart', async () => {
    const user = (name: string) =>
      `public class ${name} { static int f() { return new Node().x; } }`;
    await notesOf(
      {
        'A.java': `package a; ${user('A')}`,
        'B.java': `package b; ${user('B')}`,
        'C.java': `package c; import b.*; ${user('C')}`,
        'a/Node.java': 'package a; public class Node { public int x = 1; }',
        'b/Node.java': 'package b; public class Node { public int x = 2; public Node() { } }',
      },
      { '[A.f(), B.f(), C.f()].join()': '1,2,2' },
      { files: ['A.java', 'B.java', 'C.java'] },
    );
  });

  it("loads a library afresh, with its resources and seeded, and offers nothing of the agent's", async () => {
    const folder = folderWith({
      'Tally.java': `package lib; public class Tally {
        public static int count;
        public static String dice() { return new java.util.Random().getClass().getSimpleName(); }
        public static int data() throws Exception { return Tally.class.getResourceAsStream("n.txt").read(); }
      }`,
    });
    const javac = join(dirname((await findJdk()).executable), 'javac');
    execFileSync(javac, ['-J-XX:TieredStopAtLevel=1', 'Tally.java'], { cwd: folder });
    const jar = zipSync({
      'lib/Tally.class': readFileSync(join(folder, 'Tally.class')),
      'lib/n.txt': strToU8('A'),
    });
    await expectOutcomes(
      {
        'A.java': `import lib.Tally; class A {
          static int next() { return ++Tally.count; }
          static Object agent() { return katabook.agent.Json.object(); }
        }`,
      },
      {
        'A.next(); fresh(); console.log(A.next());': '1',
        'student["lib.Tally"].dice()': 'SeededRandom',
        'student["lib.Tally"].data()': '65',
        'A.agent()': 'not-compiled',
      },
      { setup: { libraries: ['lib.jar'] }, course: { 'exercises/sample/lib.jar': jar } },
    );
  });

  it("compiles for the exercise's release", () =>
    expectOutcomes(
      {
        'A.java':
          'class A { static int f() { return 1; } static String g() { return "a".repeat(2); } }',
      },
      { 'A.f()': '1', 'A.g()': 'not-compiled' },
      { setup: { release: 8 } },
    ));
});
