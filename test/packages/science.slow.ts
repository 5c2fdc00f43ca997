import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { follow, page } from '../docs/support';
import { katabook } from '../support/cli';
import { REPOSITORY } from '../support/files';
import { statuses } from '../support/grade';
import { needsPackages } from '../support/needs';
import { failuresOf, gradeIn, lockedCourse, partsOf } from './support';

const SURVEY = `
  import numpy as np
  import pandas as pd

  def people():
      return pd.DataFrame({"name": ["Al", "Bo", "Cy"], "age": [30.5, None, 41.25]})
  def oldest_first(table):
      return table.dropna().sort_values("age", ascending=False)
  def ages():
      return people().set_index("name")["age"]
  def grid():
      return np.arange(6).reshape(2, 3) / 3
  def scalars():
      return [np.int64(2**60), np.float32(0.5), np.bool_(True), np.array(7), pd.NA, np.str_("a")]
  def days():
      return {"days": pd.Series(pd.to_datetime(["2024-01-02", None]))}
  def double(values):
      values *= 2
      return values
  def draw():
      return [np.random.rand(), np.random.default_rng().random()]
`;
const gradeSurvey = (cases: string, survey = SURVEY, more = {}) =>
  gradeIn(lockedCourse('science', { cases, ...more }), { 'survey.py': survey });
const table = (call: string, ...rows: string[]) =>
  `- { name: ${call}, call: Survey.${call}, compare: { tolerance: { absolute: 0.01 } }, rows: [${rows.map((row) => `{ ${row.includes('args') ? '' : 'args: [], '}${row} }`).join(', ')}] }\n`;

describe('numpy, pandas and matplotlib', function () {
  this.timeout(900_000);
  needsPackages('python');

  it('compare in each form that an answer can be written in', async () => {
    const result = await gradeSurvey(
      table(
        'people',
        'returns: { name: [Al, Bo, Cy], age: [30.501, null, 41.25] }',
        'returns: [{ name: Al, age: 30.5 }, { name: Bo, age: .nan }, { name: Cy, age: 41.25 }]',
        'returns: [[Al, 30.5], [Bo, null], [Cy, 41.25]]',
      ) +
        table(
          'ages',
          'returns: { Al: 30.5, Bo: null, Cy: 41.25 }',
          'returns: [30.5, null, 41.25]',
        ) +
        table('grid', 'returns: [[0, 0.33, 0.67], [1, 1.33, 1.67]]') +
        table('scalars', 'returns: [1152921504606846976, 0.5, true, 7, null, a]') +
        table('days', "returns: { days: ['2024-01-02', null] }") +
        table(
          'oldestFirst',
          'args: [{ expr: Survey.people() }], returns: { index: [2, 0], name: [Cy, Al], age: [41.25, 30.5] }',
          'args: [{ expr: "as.frame({ age: [1, 2] })" }], returns: { age: [2, 1] }, after: [{ age: [1, 2] }]',
        ),
    );
    expect(failuresOf(result)).to.eql([]);
    expect(partsOf(result)).to.have.length(10);
    expect(result.provenance.packages)
      .to.include({ numpy: '2.2.6', pandas: '2.3.3' })
      .and.not.have.property('six');
  });

  it('fail with the cell that differs', async () => {
    const result = await gradeSurvey(
      table('people', 'returns: { name: [Al, Bo, Cy], age: [30.5, null, 41.5] }') +
        table('ages', 'returns: { Al: 31.5, Bo: null, Cy: 41.25 }') +
        table('grid', 'returns: [[0, 0.33, 0.67], [1, 1.5, 1.67]]') +
        table('double', 'args: [{ expr: "as.array([1, 2])" }], returns: [2, 4], after: [[1, 2]]'),
    );
    const [frame, series, array, argument] = partsOf(result);
    expect(frame.message).to.match(/at row 2, column "age": expected 41.5 .* but got 41.25/);
    expect(frame.actual).to.contain('[30.5, None, 41.25]');
    expect(series.message).to.contain('at row "Al": expected 31.5');
    expect(array.message).to.contain('at [1][1]: expected 1.5');
    expect(argument.message).to.match(/argument 1 is not as it should be.*expected 1 but got 2/s);
    expect(argument.call).to.contain('np.array([1, 2])');
  });

  it('are objects in a check, and draw from the seed of each fresh state', async () => {
    const checks = `
      import { expect, expectValue, fresh, student } from 'katabook/checks';
      it('has methods', () => {
        const people = student.Survey.people();
        expect(people.shape).to.eql([3, 2]);
        expectValue(people.head(1), [{ name: 'Al', age: 30.5 }]);
      });
      it('differs', () => expectValue(student.Survey.people(), { name: ['Al', 'B', 'Cy'], age: [30.5, null, 41.25] }));
      it('draws', () => {
        const first = student.Survey.draw();
        fresh();
        const second = student.Survey.draw();
        expect(first.filter((one, at) => one === second[at])).to.eql([]);
        expect.fail(String(first));
      });`;
    const run = () =>
      gradeSurvey('- { name: Checks, checks: { file: checks.ts } }', SURVEY, {
        fixtures: { 'checks.ts': checks },
      });
    const [methods, differs, draws] = partsOf(await run());
    expect(methods).to.include({ status: 'passed' });
    expect(differs.message).to.contain('row 1, column "name"');
    expect(draws.message).to.match(/0\.\d+,0\.\d+/);
    expect(partsOf(await run())[2].message).to.equal(draws.message);
  });

  it('are recorded in a form that keeps the order of the rows', async () => {
    const course = lockedCourse('science', {
      cases: `
        - name: Sorted
          call: Survey.oldestFirst
          rows:
            - args: [{ expr: Survey.people() }]
        - name: Ages
          call: Survey.ages
          rows:
            - args: []`,
      course: { 'solutions/sample/python/survey.py': SURVEY },
    });
    const { stdout, stderr } = await katabook(['record', 'sample', '--course', course]);
    const cases = readFileSync(join(course, 'fixtures/sample/cases.yaml'), 'utf8');
    expect(cases, stdout + stderr)
      .to.contain('"index": [2, 0]')
      .and.contain('"name": ["Al", "Bo", "Cy"]');
    expect(statuses(await gradeIn(course, { 'survey.py': SURVEY }))).to.eql(['passed', 'passed']);
    const unsorted = { 'survey.py': SURVEY.replace('ascending=False', 'ascending=True') };
    expect(statuses(await gradeIn(course, unsorted))).to.eql(['failed', 'passed']);
  });

  it('load outside the time limit, ahead or on first use, with one thread and no screen', async () => {
    const survey = `
      import importlib, os, sys
      was_loaded = "pandas" in sys.modules
      import numpy as np, pandas

      def threads():
          np.ones((300, 300)) @ np.ones((300, 300))
          return [was_loaded, len(os.listdir("/proc/self/task"))]
      def late():
          return importlib.import_module("matplotlib.pyplot").get_backend().lower()
      def spin():
          importlib.import_module("pytest")
          while True: pass
    `.replace('sys.modules', 'getattr(sys, "modules")');
    const result = await gradeSurvey(
      (
        table('threads', 'returns: [true, 1]') +
        table('late', 'returns: agg') +
        table('spin', 'returns: 1')
      ).replaceAll('compare', 'limits: { seconds: 0.25, processes: 4 }, compare'),
      survey,
    );
    expect(statuses(result), JSON.stringify(failuresOf(result))).to.eql([
      'passed',
      'passed',
      'timeout',
    ]);
  });

  it('draw a figure in a program, and serve a child process and a suite with a plugin', async () => {
    const survey = `
      import matplotlib.pyplot as plt
      import numpy as np
      import subprocess, sys

      def mean(values):
          return np.mean(values)
      if __name__ == "__main__":
          plt.plot([1, 2]); plt.title("A"); plt.savefig("a.png"); plt.show()
          print(open("a.png", "rb").read(4)[1:].decode(), flush=True)
          subprocess.run([sys.executable, "-c", "import six; print(six.PY3)"])
          try:
              open(np.__file__, "a")
          except OSError:
              print("read-only")
    `;
    const suite = `
      import numpy as np, survey
      def test_mean(): np.testing.assert_allclose(survey.mean([1, 2]), 1.5)
      def test_mocked(mocker):
          mocker.patch("numpy.mean", return_value=7)
          assert survey.mean([1]) == 7
    `;
    const result = await gradeSurvey(
      `
      - { name: Program, run: survey, stdout: "PNG\\nTrue\\nread-only\\n", stderr: '' }
      - { name: Suite, suite: { python: { file: test_survey.py } } }`,
      survey,
      {
        fixtures: { 'test_survey.py': suite },
        course: { 'solutions/sample/python/survey.py': survey },
      },
    );
    expect(failuresOf(result)).to.eql([]);
    expect(partsOf(result)).to.have.length(3);
  });

  it('give the example full marks, with the command that the manual shows', async () => {
    await follow(page('docs/packages.md'), REPOSITORY, {});
  });
});
