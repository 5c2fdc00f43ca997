import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { forEachConcurrently } from '../../graders/system/concurrency';
import { courseWith, statuses, submissionOf } from '../support/grade';

describe('a submission that loops', () => {
  it('lets the rest of the class go first, and still has every part run', async () => {
    const exercise = await readExercise(
      courseWith({
        exercise: '{ languages: { typescript: { files: [Box.ts] } }, limits: { seconds: 0.3 } }',
        cases: `- { name: Rows, call: Box.id, rows: [{ args: [1], returns: 1 }, { args: [2], returns: 2 }, { args: [0], returns: 0 }] }`,
      }),
      'sample',
    );
    const loop = 'for (const end = Date.now() + 20000; n && Date.now() < end; );';
    const students = { loops: loop, first: '', second: '', third: '' };
    const grader = new Grader({ jobs: 1 });
    const finished = [];
    await forEachConcurrently(Object.entries(students), 2, async ([name, slip], onTimeout) => {
      const files = { 'Box.ts': `export class Box { static id(n) { ${slip} return n; } }` };
      const result = await grader.grade(exercise, submissionOf(files), { onTimeout });
      finished.push(`${name}: ${statuses(result).join(' ')}`);
    }).finally(() => grader.close());
    expect(finished.at(-1)).to.equal('loops: timeout timeout passed');
    expect(finished).to.have.length(4);
  });
});

describe('lanes', () => {
  it('start nothing after a failure, and wait for what is under way', async () => {
    const ended = [];
    const work = async (item) => {
      await new Promise((resolve) => setTimeout(resolve, item === 'fails' ? 0 : 20));
      if (item === 'fails') throw new Error('a full disk');
      ended.push(item);
    };
    const error = await forEachConcurrently(['slow', 'fails', 'never'], 2, work).catch(
      (thrown) => thrown,
    );
    expect([error.message, ended]).to.deep.equal(['a full disk', ['slow']]);
  });
});
