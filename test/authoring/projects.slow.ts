// Projects whose packages come from the real registries, and whose tests carry their own points.

import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { emptyCourse } from '../import/support';
import { katabook } from '../support/cli';
import { dedent, type Files, folderWith } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

async function scoreIn(project: Record<string, string>, work: Files) {
  const cwd = emptyCourse();
  const files = Object.entries(project).map(([path, text]) => [path, dedent(text)]);
  const from = folderWith(Object.fromEntries(files));
  const run = await katabook(['new', 'task', '--from', from], { cwd });
  expect(run.status, run.stderr).to.equal(0);
  const result = await sharedGrader().grade(await readExercise(cwd, 'task'), submissionOf(work));
  return result.reason ?? `${result.score}/${result.max}`;
}

describe('new --from a project with its own conventions', function () {
  this.timeout(600_000);

  it("keeps gradescope-utils' weights", async () => {
    needs('python', 'pytest');
    const project = {
      run_autograder: 'cp /autograder/submission/calc.py /autograder/source/\npython3 run_tests.py',
      'requirements.txt': 'gradescope-utils>=0.3.1\n',
      'run_tests.py': `
        import unittest
        from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
        if __name__ == '__main__':
            JSONTestRunner(visibility='after_published').run(unittest.defaultTestLoader.discover('tests'))`,
      'solution/calc.py': 'def add(a, b): return a + b',
      'tests/test_add.py': `
        import unittest
        from gradescope_utils.autograder_utils.decorators import weight
        from calc import add
        class Add(unittest.TestCase):
            @weight(2)
            def test_small(self): self.assertEqual(add(2, 2), 4)
            @weight(5)
            def test_large(self): self.assertEqual(add(20, 2), 22)`,
      'tests/test_unweighted.py': `
        import unittest
        class Other(unittest.TestCase):
            def test_nothing(self): self.assertTrue(True)`,
    };
    expect(await scoreIn(project, { 'calc.py': 'def add(a, b): return a * b' })).to.equal('2/7');
  });

  it("keeps TMC's points, with its library in the project", async () => {
    needs('python', 'pytest');
    const project = {
      'src/__init__.py': '',
      'src/calc.py': 'def add(a, b): return a + b',
      'test/__init__.py': '',
      'test/test_calc.py': `
        import unittest
        from tmc import points
        from tmc.utils import load
        class Add(unittest.TestCase):
            @points('a')
            def test_small(self): self.assertEqual(load('src.calc').add(2, 2), 4)
            @points('b', 'c')
            def test_large(self): self.assertEqual(load('src.calc').add(20, 2), 22)`,
      'tmc/__init__.py': 'from .points import points',
      'tmc/points.py': `
        from collections import defaultdict
        point_register = {'suite': defaultdict(list), 'test': defaultdict(list)}
        def points(*names):
            def register(test):
                point_register['test'][f'{test.__module__}.{test.__qualname__}'] += names
                return test
            return register`,
      'tmc/utils.py': 'from importlib import import_module as load',
    };
    expect(await scoreIn(project, { 'src/calc.py': 'def add(a, b): return a * b' })).to.equal(
      '1/3',
    );
  });

  it("takes AssertJ from Gradle, and @GradedTest from the project's sources", async () => {
    needs('java', 'junit');
    const calc = (body: string) =>
      `package lab; public class Calc { public static int add(int a, int b) { return ${body}; } }`;
    const project = {
      'build.gradle': 'dependencies { testImplementation "org.assertj:assertj-core:3.25.1" }',
      'src/main/java/lab/Calc.java': calc('a + b'),
      'src/main/java/x/jh61b/GradedTest.java': `package x.jh61b; import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME) public @interface GradedTest { double max_score(); }`,
      'src/test/java/lab/CalcTest.java': `package lab;
        import static org.assertj.core.api.Assertions.assertThat;
        import org.junit.Test;
        import x.jh61b.GradedTest;
        public class CalcTest {
          @Test @GradedTest(max_score = 2) public void small() { assertThat(Calc.add(2, 2)).isEqualTo(4); }
          @Test @GradedTest(max_score = 5) public void large() { assertThat(Calc.add(20, 2)).isEqualTo(22); }
        }`,
    };
    expect(await scoreIn(project, { 'Calc.java': calc('a * b') })).to.equal('2/7');
  });
});
