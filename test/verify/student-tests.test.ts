import { expect } from 'chai';
import { verifyExercise } from '../../graders/authoring/verify';
import { readExercise } from '../../graders/course/exercise';
import { courseWith, sharedGrader } from '../support/grade';

describe('verify, where students hand in only tests', () => {
  async function verifyWith(argument: number) {
    const folder = courseWith({
      exercise: 'languages: { typescript: { files: [Double.test.ts] } }',
      cases: '- { name: Tests, studentTests: Double.test.ts }',
      course: {
        'exercises/sample/starter/typescript/Double.ts': 'export const of = (n: number) => n * 2;',
        'solutions/sample/typescript/Double.ts': 'export const of = (n: number) => n * 2;',
        'solutions/sample/typescript/Double.test.ts': `
          import assert from 'node:assert';
          import { of } from './Double';
          it('doubles', () => assert.equal(of(${argument}), ${argument * 2}));`,
        'solutions/sample/wrong/adds/Double.ts': 'export const of = (n: number) => n + 2;',
        'solutions/sample/wrong/adds/mistake.yaml': 'caughtBy: Tests',
      },
    });
    return verifyExercise(sharedGrader(), folder, await readExercise(folder, 'sample'));
  }

  it("counts a known mistake as caught when the reference's tests find it", async () => {
    const { findings, mistakes } = await verifyWith(3);
    expect(findings).to.deep.equal([]);
    expect(mistakes.map(({ caught }) => caught)).to.deep.equal([true]);
  });

  it('fails when they miss it', async () => {
    const { findings } = await verifyWith(2);
    expect(findings[0]).to.include({ kind: 'failure' });
    expect(findings[0].message).to.include('loses points in "Tests"');
  });
});
