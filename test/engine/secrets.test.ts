// Code that is given something hidden can tell it by which of its own lines it runs.

import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { type CoverageMeasurement, measureCoverage } from '../../graders/coverage';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';

const SNOOP = `let heard = '';
export function hear(text: string) { heard = text; }
function tell() { return 0; }
function hush() { return 0; }
export function say() { return heard === 'CANARY' ? tell() : hush(); }
export function fine() { return 1; }`;
const [TELL, FINE] = [3, 6];

const row = { args: [], returns: 1 };
const SUITE = `import { expect } from 'chai';
  import { fine, hear, say } from './Snoop';
  it('right', () => { expect(fine()).to.equal(1); });
  it('wrong', () => { expect(say()).to.equal(1); });
  describe('more', () => { hear('CANARY'); it('secret', () => { expect(say()).to.equal(1); }); });`;
const CASES = {
  "a hidden row's set-up": [
    {
      name: 'A',
      setup: "const secret = Snoop.hear('CANARY');",
      call: 'Snoop.say',
      rows: [row, { args: [{ expr: 'secret' }], returns: 1, hidden: true }],
    },
    { name: 'B', call: 'Snoop.fine', rows: [row] },
  ],
  'a hidden test in the same file': [
    { name: 'A', suite: { file: 'snoop.test.ts' }, tests: [{ match: '*secret', hidden: true }] },
  ],
};

for (const [secret, cases] of Object.entries(CASES)) {
  describe(secret, () => {
    const submission = submissionOf({ 'Snoop.ts': SNOOP });
    const course = courseWith({
      exercise: 'languages: { typescript: { files: [Snoop.ts] } }',
      cases: JSON.stringify(cases),
      fixtures: { 'snoop.test.ts': SUITE },
      course: { 'solutions/sample/typescript/Snoop.ts': SNOOP.replaceAll('return 0', 'return 1') },
    });

    it("is not in a student's coverage, which still counts the visible parts", async () => {
      const exercise = await readExercise(course, 'sample');
      const covered = async (hidden: boolean) => {
        const measured = await measureCoverage(sharedGrader(), exercise, submission, { hidden });
        return (measured as CoverageMeasurement).coverage.files[0].covered;
      };
      expect(await covered(true)).to.include(TELL);
      expect(await covered(false))
        .to.include(FINE)
        .and.not.include(TELL);
    });

    it('does not steer the suggested method', async () => {
      const exercise = await readExercise(course, 'sample');
      const result = await sharedGrader().grade(exercise, submission, { suggest: true });
      expect(result.cases[0].suspects?.map(({ name }) => name)).to.eql(['hush', 'say']);
    });
  });
}
