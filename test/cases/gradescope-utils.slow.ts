// The real library, from PyPI, whose own runner is the judge.

import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { conceal } from '../../graders/model/conceal';
import { canariesIn, gradeInPack, studentPackOf } from '../pack/support';
import { dedent, folderWith } from '../support/files';
import { needs } from '../support/needs';
import { courseOf, graderOf, LOOPING, namesOf, TALLIES, TALLY } from './tally';

describe('a suite with gradescope-utils', () => {
  needs('python', 'pytest', 'pip');
  const SUITE = dedent(`
    import os, sys, unittest
    from gradescope_utils.autograder_utils.decorators import *
    from gradescope_utils.autograder_utils.files import check_submitted_files
    import tally
    BASE = 3
    class Tally(unittest.TestCase):
        @weight(0.5)
        def test_files(self):
            self.assertEqual(check_submitted_files(["tally.py", "absent.py"], *WHERE), ["absent.py"])
        @weight(BASE - 1)
        @number("1.1")
        def test_double(self):
            """Doubles a number"""
            for n in (2, 3):
                with self.subTest(n):
                    self.assertEqual(tally.double(n), 2 * n)
        @weight(BASE)
        @visibility("after_due_date")
        def test_canary(self):
            self.assertEqual(tally.half(5), 2.5, "canary")
        @partial_credit(4)
        def test_steps(self, set_score=None):
            set_score(0)
            if tally.double(2) == 4: set_score(1)
            self.assertEqual(tally.half(3), 1.5)
            set_score(4)
        @partial_credit(2)
        def test_each(self, set_score=None):
            score = 0
            for name, want in (("half", 2), ("double", 8)):
                try: score += getattr(tally, name)(4) == want
                except Exception: pass
            set_score(score)
        @partial_credit(0)
        def test_bonus(self, set_score=None):
            set_score(0.25 if hasattr(tally, "halve") else 0)
        @weight(1)
        @hide_errors("Read the handout")
        def test_prints(self):
            tally.greet()
            self.assertEqual(sys.stdout.getvalue(), "hello\\n")
        def test_unweighted(self):
            self.assertEqual(tally.double(5), 10)
        @weight(9)
        @unittest.skip("next year")
        def test_off(self): pass
        @leaderboard("speed")
        def test_board(self, set_leaderboard_value=None):
            set_leaderboard_value(1)
    WHERE = os.environ.get("WHERE", "").split()
  `);
  const packages = ['gradescope-utils==0.5.0'];
  const course = (more = '', suite = SUITE) =>
    courseOf(
      'python',
      { 'tally.py': TALLY },
      `- { name: Tally, suite: { file: test_tally.py }, ${more} }`,
      { 'test_tally.py': suite },
      { packages },
    );
  let grade: Awaited<ReturnType<typeof graderOf>>;
  before(async () => (grade = await graderOf(course())));

  it('gives the scores of JSONTestRunner', async () => {
    const { executable } = await findInterpreter();
    const library = folderWith();
    execFileSync(executable, ['-m', 'pip', 'install', '-q', '--target', library, ...packages], {
      stdio: 'pipe',
    });
    const run = `import sys, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
JSONTestRunner().run(unittest.defaultTestLoader.discover("."))`;
    const scores = [];
    for (const [name, code] of Object.entries(TALLIES)) {
      const cwd = folderWith({ 'tally.py': code, 'test_tally.py': SUITE });
      const env = { ...process.env, PYTHONPATH: library, WHERE: '.' };
      const output = String(execFileSync(executable, ['-c', run], { cwd, env, stdio: 'pipe' }));
      const real = JSON.parse(output.slice(output.indexOf('{')));
      expect(await grade({ 'tally.py': code }), name).to.include({ score: real.score, max: 12.5 });
      scores.push(real.score);
    }
    expect(scores).to.deep.equal([12.5, 9.5, 5.5, 5.75, 0.5]);
  });

  it('costs an endless loop only its own tests, and scales to the points of the case', async () => {
    const scaled = await graderOf(course('points: 25'));
    expect(await scaled({ 'tally.py': LOOPING })).to.include({ score: 7, max: 25 });
  });

  it('keeps from students what its decorators hide', async () => {
    const result = conceal(await grade({ 'tally.py': TALLIES.floors }));
    expect(JSON.stringify(result)).not.to.match(/canary|bye/);
    expect(namesOf(result)).to.include('Doubles a number (test_double)');
    const part = (name: string) => result.cases[0].parts.find((one) => one.name === name);
    expect(part('test_prints').message).to.equal('Read the handout');
    expect(part('test_steps')).to.include({ score: 1, weight: 4, message: '1 != 1.5' });
  });

  it('keeps its points in a pack, without the hidden test', async () => {
    const pack = await studentPackOf(course());
    expect(canariesIn(pack)).to.deep.equal([]);
    const result = await gradeInPack(pack, { 'tally.py': TALLIES.partly });
    expect(result).to.include({ status: 'incomplete', earned: 6.5, max: 12.5 });
  });

  it('asks for points where only running tells their sum', async () => {
    const computed = await graderOf(course('', SUITE.replace('BASE - 1', 'len("abc")')));
    expect(await computed({ 'tally.py': TALLY }).catch(String)).to.include('"points: 13.5"');
  });
});
