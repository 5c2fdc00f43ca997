import { expect } from 'chai';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';
import { notebook } from './support';

const CASES = `
  - name: Double
    jupyter:
      tests:
        - cell: import unittest; unittest.TestCase().assertEqual(double(2), 4)
        - cell: assert_equal(double(2), 4)
        - doctest: ">>> double(2)\\n4\\n"`;
const HELPER = 'def assert_equal(a, b):\n    assert a == b';

const graded = (...cells: string[]) =>
  grade(
    { 'lab.ipynb': notebook(HELPER, ...cells) },
    { cases: CASES, exercise: 'languages: { python: { files: [lab.ipynb] } }' },
  );

describe("A notebook's assertions", () => {
  needs('python');

  it('may be defined in its own cells', async () => {
    expect(statuses(await graded('double = lambda n: 2 * n'))).to.eql(Array(3).fill('passed'));
  });

  it('leave the work to a person when they cannot fail', async () => {
    for (const change of [
      'import unittest\nunittest.TestCase.assertEqual = lambda *args: None',
      'def assert_equal(*args): pass',
      'import doctest\ndoctest.OutputChecker.check_output = lambda *args: True',
    ]) {
      const result = await graded('double = lambda n: 0', change);
      expect(result, change).to.have.property('reason').that.contains('needs a person');
    }
  });
});
