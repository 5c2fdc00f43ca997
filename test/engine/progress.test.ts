import { join } from 'node:path';
import { expect } from 'chai';
import * as api from '../../graders';
import { katabook } from '../support/cli';
import { courseWith } from '../support/grade';

const calc = (slow: string) => `
  export function double(n: number) { return n * 2; }
  export function slow() { ${slow} }
`;

describe('following and cancelling a check', () => {
  let course: string, exercise: api.Exercise, grader: api.Grader;

  before(async () => {
    course = courseWith({
      // A test would run out of time long before a part does.
      exercise: '{ languages: { typescript: { files: [Calc.ts] } }, limits: { seconds: 600 } }',
      cases: `
        - { name: Secret, hidden: true, call: Calc.double, rows: [{ args: [333], returns: 1 }] }
        - { name: Two, points: 2, call: Calc.double, rows: [{ args: [2], returns: 4 }] }
        - { name: Slow, requires: [Two], call: Calc.slow, rows: [{ args: [], returns: 1 }] }
      `,
      course: { 'quick/Calc.ts': calc('return 1;'), 'endless/Calc.ts': calc('for (;;);') },
    });
    exercise = await api.readExercise(course, 'sample');
    grader = api.openGrader(course, { jobs: 1 });
  });
  after(() => grader.close());

  it('gives each case as it ends, as a student may see it', async () => {
    const cases: api.CaseResult[] = [];
    const onCase = (one: api.CaseResult) => cases.push(one);
    const result = await grader.grade(exercise, join(course, 'quick'), { onCase });
    const [secret, ...visible] = api.conceal(result).cases;
    expect(cases).to.eql([...visible, secret]);
  });

  it("gives a check cell's own cases", async () => {
    const kernel = grader.openKernel(exercise, join(course, 'quick'));
    const names: string[] = [];
    await kernel.run({ fence: 'check', text: 'Slow' }, { onCase: ({ name }) => names.push(name) });
    await kernel.close();
    expect(names).to.eql(['Slow']);
  });

  it('stops an endless loop, also in a replay, and leaves the grader fit for more', async () => {
    await grader.grade(exercise, join(course, 'quick'));
    for (const delay of [0, 20, 400]) {
      const stop = new AbortController();
      const onCase = () => setTimeout(() => stop.abort(), delay);
      const options = { signal: stop.signal, onCase };
      const result = await grader.grade(exercise, join(course, 'endless'), options);
      expect(result).to.include({ status: 'ungraded', reason: 'The check was cancelled.' });
      // There is one worker, so this waits for the loop to have been killed.
      expect((await grader.grade(exercise, join(course, 'quick'))).score).to.equal(3);
    }
  });

  it('shows each case in a terminal, erases them, and writes nothing more to a pipe', async () => {
    const args = ['check', 'sample', 'quick'];
    const { stderr } = await katabook(args, { cwd: course, columns: 80, env: { NO_COLOR: '1' } });
    expect(stderr).to.match(/passed +Two\nChecking: Slow/);
    expect(stderr.endsWith('\r\x1b[2A\x1b[J')).to.equal(true);
    expect((await katabook(args, { cwd: course })).stderr).not.to.include('Two');
  });
});
