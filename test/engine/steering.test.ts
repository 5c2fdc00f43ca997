import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { Hooks } from '../../graders/engine/grader';
import { courseWith, grade, sharedGrader, submissionOf } from '../support/grade';

const WORK = { 'Calc.ts': 'export const twice = (n: number) => n + 2;' };
const rows = (...numbers: number[]) =>
  JSON.stringify(numbers.map((n) => ({ args: [n], returns: 2 * n })));

describe('steering an examination', () => {
  const course = courseWith({
    exercise: 'languages: { typescript: { files: [Calc.ts] } }',
    cases: `
      - { name: Bonus, extra: true, call: Calc.twice, rows: ${rows(9)} }
      - { name: Small, call: Calc.twice, rows: ${rows(2, 3, 2)} }
      - { name: Large, hidden: true, call: Calc.twice, rows: ${rows(50)} }
    `,
  });
  const steer = async (hooks: Hooks) =>
    sharedGrader().grade(await readExercise(course, 'sample'), submissionOf(WORK), hooks);

  it('runs chosen cases first, and tells of the build and each part', async () => {
    const told: unknown[] = [];
    await steer({
      first: ['Large'],
      onBuild: (errors) => told.push(errors),
      onPart: (name, _, seconds) => told.push(`${name} ${typeof seconds}`),
    });
    expect(told).to.deep.equal([
      [],
      'Large number',
      'Bonus number',
      ...Array(3).fill('Small number'),
    ]);
  });
});

describe('a withheld row', () => {
  const gradeRows = (second: number) =>
    grade(WORK, {
      cases: `
        - { name: Rows, points: 2, penalty: 1, call: Calc.twice, rows: [{ withheld: true }, { args: [2], returns: ${second} }] }
        - { name: Next, requires: Rows, call: Calc.twice, rows: ${rows(2)} }
      `,
    });

  it('is no failure, but leaves the work incomplete', async () => {
    const result = await gradeRows(4);
    expect(result).to.include({ status: 'incomplete', earned: 2, score: null });
    expect(result.cases.map(({ status }) => status)).to.deep.equal(['withheld', 'passed']);
  });

  it('does not mask a row that fails', async () => {
    const result = await gradeRows(5);
    expect(result.status).to.equal('incomplete');
    expect(result.cases[0]).to.include({ status: 'failed', penalty: 1 });
  });
});
