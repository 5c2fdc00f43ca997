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

  describe('on several threads', () => {
    const rows = (...args: number[]) =>
      JSON.stringify(args.map((n) => ({ args: [n], returns: n, hidden: n === 3 })));
    const course = courseWith({
      exercise: '{ languages: { typescript: { files: [Box.ts] } }, limits: { seconds: 0.3 } }',
      cases: `
        - { name: First, call: Box.id, rows: ${rows(1, 3, 0, 2)} }
        - { name: Second, call: Box.id, rows: ${rows(0, 4)} }
        - { name: Blocked, requires: Second, call: Box.id, rows: ${rows(0)} }
        - { name: Base, call: Box.id, rows: ${rows(0)} }
        - { name: Last, requires: Base, call: Box.id, rows: ${rows(5, 0)} }`,
    });
    const work = submissionOf({
      'Box.ts': 'export function id(n) {\n  while (n) {}\n  return n;\n}',
    });

    async function gradeOn(jobs: number, hooks = {}) {
      const grader = new Grader({ jobs });
      const told = [];
      let mostBusy = 0;
      const pool = grader['pool'];
      const use = pool.use.bind(pool);
      pool.use = (...args) => {
        const done = use(...args);
        mostBusy = Math.max(mostBusy, pool.busy);
        return done;
      };
      const onPart = (name, part) => told.push(`${name} ${part.name} ${part.status}`);
      const result = await grader
        .grade(await readExercise(course, 'sample'), work, { onPart, ...hooks })
        .finally(() => grader.close());
      return { result, told, mostBusy, left: pool.busy };
    }

    it('uses them all, and gives what one thread gives, in the same order', async () => {
      const [one, three] = [await gradeOn(1), await gradeOn(3)];
      expect(statuses(one.result).join(' ')).to.equal(
        'timeout timeout passed timeout passed timeout blocked passed timeout passed',
      );
      expect(one.result.cases[0].parts[0].trace).to.have.nested.property('[0].line', 2);
      expect(three).to.eql({ ...one, mostBusy: 3 });
    });

    it('gives every thread back when it is cancelled', async () => {
      const stop = new AbortController();
      const onTimeout = () => setTimeout(() => stop.abort(), 50);
      const { result, left } = await gradeOn(3, { signal: stop.signal, onTimeout });
      expect([result.status, left]).to.eql(['ungraded', 0]);
    });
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
