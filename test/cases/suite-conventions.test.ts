// Suites that carry their own points, and doctests.

import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { conceal } from '../../graders/model/conceal';
import type { Result } from '../../graders/model/result';
import { canariesIn, gradeInPack, studentPackOf } from '../pack/support';
import { folderWith } from '../support/files';
import { statuses } from '../support/grade';
import { needs, needsFramework } from '../support/needs';
import { courseOf, graderOf, LOOPING, namesOf, TALLIES, TALLY } from './tally';

describe('a suite with the weights of gradescope-utils', () => {
  needs('python', 'pytest', 'pip');

  it('gives partial scores, and hides a test that is not yet visible', async () => {
    const suite = `
      import unittest, tally
      from gradescope_utils.autograder_utils.decorators import *
      class Tally(unittest.TestCase):
          @weight(2)
          @visibility("after_due_date")
          def test_canary(self): self.assertEqual(tally.double(2), 4)
          @partial_credit(4)
          def test_none(self, set_score=None): set_score(0)
          @partial_credit(1)
          def test_more(self, set_score=None): set_score(1.5)`;
    const cases = '- { name: Tally, suite: { file: test_tally.py } }';
    const more = { packages: ['gradescope-utils==0.5.0'] };
    const files = { 'tally.py': TALLY };
    const grade = await graderOf(
      courseOf('python', files, cases, { 'test_tally.py': suite }, more),
    );
    const result = await grade(files);
    expect(result).to.include({ score: 3.5, max: 7 });
    expect(namesOf(conceal(result))).to.deep.equal(['Hidden part 1', 'test_more', 'test_none']);
  });
});

describe("a suite with TestMyCode's points, in Python", () => {
  needsFramework('python');

  it('gives a point when all of its tests pass, and lets them read what a script printed', async () => {
    const script = 'name = input()\nprint("Hi", name)\nprint(len(name))\n';
    const course = courseOf(
      'python',
      { 'src/hello.py': script },
      '- { name: Hello, suite: { file: [test/test_hello.py, test/__init__.py, tmc/__init__.py, tmc/__main__.py, tmc/points.py] } }',
      {
        'tmc/__init__.py': 'from .points import points',
        'tmc/__main__.py': 'raise SystemExit("This is the runner.")',
        'tmc/points.py': `
          from collections import defaultdict
          point_register = {kind: defaultdict(list) for kind in ("suite", "test")}
          def points(*names):
              def note(it):
                  kind = "suite" if isinstance(it, type) else "test"
                  point_register[kind][f"{it.__module__}.{it.__qualname__}"].extend(names)
                  return it
              return note`,
        'test/__init__.py': '',
        'test/test_hello.py': `
          import importlib, sys, unittest
          from unittest.mock import patch
          from tmc import points
          class Base(unittest.TestCase):
              @classmethod
              def setUpClass(cls):
                  with patch("builtins.input", return_value="x"):
                      cls.module = importlib.import_module("src.hello")
              def lines(self, name):
                  with patch("builtins.input", return_value=name):
                      importlib.reload(self.module)
                  return sys.stdout.getvalue().splitlines()
          @points("1.greets")
          class Greets(Base):
              def test_short(self): self.assertEqual(self.lines("Al")[0], "Hi Al")
              @points("1.long", "1.all")
              def test_long(self): self.assertEqual(self.lines("Alberta")[0], "Hi Alberta")
          class Counts(Base):
              @points("1.all")
              def test_counts(self): self.assertEqual(self.lines("Al")[1], "2")`,
      },
    );
    const grade = await graderOf(course);
    const scoreOf = async (code: string) => (await grade({ 'src/hello.py': code })).score;
    expect(await grade({ 'src/hello.py': script })).to.include({ score: 3, max: 3 });
    expect(await scoreOf(script.replace('len(name)', '0'))).to.equal(2);
    expect(await scoreOf(script.replace('"Hi", name', '"Hi", name.ljust(3)'))).to.equal(2);
    expect(await scoreOf(`${script}while len(name) > 2: pass\n`)).to.equal(0);
    expect(await scoreOf('print(')).to.equal(0);
  });
});

describe('a JUnit suite with its own points', () => {
  needsFramework('java');
  const CODE = `public class Tally {
    static int twice(int n) { return 2 * n; }
    static int half(int n) { return n / 2; }
  }`;
  const annotation = (home: string, declaration: string) => ({
    [`support/java/${home.replaceAll('.', '/')}/${/\w+/.exec(declaration)[0]}.java`]: `package ${home};
      import java.lang.annotation.*;
      @Retention(RetentionPolicy.RUNTIME) public @interface ${declaration}`,
  });
  const IMPORTS = 'import org.junit.*; import static org.junit.Assert.*;';
  const cases = `
    - { name: Graded, suite: { file: [GradedTallyTest.java, RunAll.java, Checks.java, NamedTest.java] } }
    - { name: Named, suite: { file: NamedTest.java } }`;
  const fixtures = {
    ...annotation(
      'com.gradescope.jh61b.grader',
      'GradedTest { String name() default "Unnamed test"; double max_score() default 1; String visibility() default "visible"; }',
    ),
    ...annotation('fi.helsinki.cs.tmc.edutestutils', 'Points { String value(); }'),
    'GradedTallyTest.java': `${IMPORTS} import com.gradescope.jh61b.grader.GradedTest;
      public class GradedTallyTest {
        static final double MOST = 4.5;
        @Test @GradedTest(name = "Doubles", max_score = MOST) public void doubles() { Checks.same(6, Tally.twice(3)); }
        @Test @GradedTest(visibility = "after_published") public void canary() { NamedTest.halves(8); }
        @Test public void ungraded() { assertEquals(2, Tally.twice(1)); }
        @Ignore @Test @GradedTest(max_score = 9) public void off() {}
      }`,
    'RunAll.java': `import org.junit.runner.RunWith; import org.junit.runners.Suite;
      @RunWith(Suite.class) @Suite.SuiteClasses(GradedTallyTest.class) public class RunAll {}`,
    'Checks.java': `${IMPORTS} public class Checks {
        static void same(int a, int b) { assertEquals(a, b); }
        @Test public void ofItself() { same(1, 1); }
      }`,
    'NamedTest.java': `${IMPORTS} import fi.helsinki.cs.tmc.edutestutils.Points;
      @Points("all") public class NamedTest {
        static void halves(int n) { assertEquals(n / 2, Tally.half(n)); }
        @Test @Points("a b") public void first() { halves(2); }
        @Test @Points("c") public void second() { assertEquals(8, Tally.twice(4)); }
      }`,
  };

  it('scores @GradedTest and @Points, and runs no test of a helper', async () => {
    const grade = await graderOf(courseOf('java', { 'Tally.java': CODE }, cases, fixtures));
    const scoresOf = ({ cases }: Result) => cases.map(({ score }) => score);
    const right = await grade({ 'Tally.java': CODE });
    expect(right).to.include({ score: 9.5, max: 9.5 });
    expect(namesOf(conceal(right))).to.deep.equal([
      ...['Doubles (doubles)', 'Hidden part 2', 'ungraded', 'first', 'second'],
    ]);
    const partly = await grade({ 'Tally.java': CODE.replace('2 * n', 'n * n') });
    expect(scoresOf(partly)).to.deep.equal([1, 2]);
    expect(partly.cases[0].parts[0]).to.include({ expected: '6', actual: '9' });
    const looping = await grade({ 'Tally.java': CODE.replace('return n / 2;', 'for (;;) {}') });
    expect(scoresOf(looping)).to.deep.equal([4.5, 1]);
    const broken = await grade({ 'Tally.java': CODE.replace('n / 2', 'n /') });
    expect(scoresOf(broken)).to.deep.equal([4.5, 1]);
  });
});

describe('doctests', () => {
  needsFramework('python');
  const documented = (code: string) =>
    code
      .replace('def double(n):\n', '$&    """Twice n.\n    >>> double(3)\n    6\n    """\n')
      .replace(
        'def half(n):\n',
        `$&    r"""\n    >>> canary = half(3)\n    >>> canary\n    1.5\n    >>> half("a")\n    Traceback (most recent call last):\n    TypeError: unsupported operand type(s) for /: 'str' and 'int'\n    """\n`,
      );
  const TEXT = 'It greets.\n\n>>> import tally\n>>> tally.greet()  # doctest: +ELLIPSIS\nhel...\n';
  const course = (more = '') =>
    courseOf(
      'python',
      { 'tally.py': documented(TALLY) },
      `- { name: Examples, points: 3, suite: { file: [../../solutions/sample/python/tally.py, greet.txt] }, ${more} }`,
      { 'greet.txt': TEXT },
    );

  it('pass and fail as they do under doctest, whatever the docstrings that are handed in', async () => {
    const { executable } = await findInterpreter();
    const grade = await graderOf(course());
    const run = `import doctest, tally
for test in doctest.DocTestFinder().find(tally):
    if test.examples: print(doctest.DocTestRunner().run(test, out=len).failed == 0)
print(doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(open("greet.txt").read(), {}, "", "", 0), out=len).failed == 0)`;
    for (const code of [TALLIES.right, TALLIES.partly, TALLIES.floors]) {
      const cwd = folderWith({ 'tally.py': documented(code), 'greet.txt': TEXT });
      const real = String(spawnSync(executable, ['-c', run], { cwd }).stdout).match(/\w+/g);
      const ours = statuses(await grade({ 'tally.py': code }));
      expect(ours.map((status) => (status === 'passed' ? 'True' : 'False'))).to.deep.equal(real);
    }
    expect(statuses(await grade({ 'tally.py': LOOPING }))).to.deep.equal([
      'passed',
      'timeout',
      'passed',
    ]);
    expect(statuses(await grade({ 'tally.py': TALLIES.misnamed }))).to.deep.equal([
      'passed',
      'error',
      'passed',
    ]);
    const edited = documented(TALLIES.partly).replace('    6\n', '    9\n');
    expect((await grade({ 'tally.py': edited })).cases[0].parts[0]).to.include({
      name: 'doctest_tally.double',
      call: 'double(3)  (tally.py:3)',
      expected: '6',
      actual: '9',
    });
  });

  it('go into a pack without the reference, or those that are hidden', async () => {
    const pack = await studentPackOf(course('tests: [{ match: half, hidden: true }]'));
    expect(canariesIn(pack)).to.deep.equal([]);
    expect(pack.files.map(({ bytes }) => Buffer.from(bytes)).join()).not.to.include('2 * n');
    const result = await gradeInPack(pack, { 'tally.py': TALLIES.partly });
    expect(statuses(result)).to.deep.equal(['failed', 'withheld', 'passed']);
  });
});
