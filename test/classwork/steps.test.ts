import { expect } from 'chai';
import { UNSHOWN_COMMANDS } from '../../graders/classwork/advice';
import { gradeClass, rescoreClass } from '../../graders/classwork/grade-class';
import { readExercise } from '../../graders/course/exercise';
import { recordBriefly } from '../../graders/engine/brief-trace';
import { sharedGrader } from '../support/grade';
import { needs } from '../support/needs';
import { CASES, classroom, RIGHT } from './support';

const HEADING = 'Step by step';

describe('grade --steps', () => {
  needs('bubblewrap');
  const pageOf = (room, id = 'bo') => room.read(`out/feedback/${id}.html`);
  const optionsOf = async ({ cwd }) => ({
    course: cwd,
    exercise: await readExercise(cwd, 'sample'),
    out: `${cwd}/out`,
  });

  it('changes no result, is remembered, and records again only for a changed case', async () => {
    const room = classroom();
    await room.grade();
    const plain = room.read('out/results.json');
    expect(pageOf(room)).to.include('Your code').and.not.include('<script');

    await room.grade('--steps');
    expect(room.read('out/results.json')).to.equal(plain);
    expect(pageOf(room)).to.include('Small: Double.of(3)').and.include('returns 5');
    expect(pageOf(room)).to.not.match(/987654|1975308/);
    expect(pageOf(room, '007')).to.not.include(HEADING);

    const recorded = room.recordings();
    room.write({ 'fixtures/sample/cases.yaml': CASES.replace('points: 6', 'points: 8') });
    expect((await room.grade()).stdout).to.include('Remembered: --steps');
    await room.run('override', 'sample', 'bo', '--comment', 'See me.', '--results', 'out');
    await rescoreClass(await optionsOf(room));
    expect(pageOf(room)).to.include(HEADING).and.include('See me.');
    expect(room.recordings()).to.have.length(1).and.deep.equal(recorded);

    room.write({
      'fixtures/sample/cases.yaml': CASES.replace('[3], returns: 6', '[5], returns: 10'),
    });
    await room.grade();
    expect(pageOf(room)).to.include('returns 7').and.not.include('returns 5');

    await room.grade('--forget', 'steps');
    expect(pageOf(room)).to.not.include(HEADING);
    expect(room.recordings()).to.deep.equal([]);
  });

  it('shows no part that is hidden, has been hidden since, or has been forgiven', async () => {
    const room = classroom({ 'class/cy/Double.ts': RIGHT.replace('n * 2', 'n > 9 ? 0 : n * 2') });
    await room.grade('--steps', '--reveal');
    expect(pageOf(room, 'cy')).to.not.include(HEADING);
    expect(pageOf(room)).to.include(HEADING);

    room.write({ 'fixtures/sample/cases.yaml': CASES.replace('[3],', '[3], hidden: true,') });
    await room.grade('--only', '007');
    expect(pageOf(room)).to.not.match(/<script|of\(3\)|returns 5/);

    room.write({ 'fixtures/sample/cases.yaml': CASES });
    await room.run(
      'override',
      'sample',
      'bo',
      '--case',
      'Small',
      '--points',
      '6',
      '--results',
      'out',
    );
    await room.grade();
    expect(pageOf(room))
      .to.include('set by a marker')
      .and.not.match(/<script|of\(3\)/);
  });

  it('keeps the grade when a recording fails, says so, and tries again', async () => {
    const room = classroom();
    const options = { ...(await optionsOf(room)), cache: true, commands: UNSHOWN_COMMANDS };
    const grade = (record) =>
      gradeClass(sharedGrader(), {
        ...options,
        download: `${room.cwd}/class`,
        steps: true,
        record,
      });
    const { concerns } = await grade(() => Promise.reject(new Error('The worker is gone.')));
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3 });
    expect(concerns.map(({ message }) => message).join()).to.match(/has no steps.*worker is gone/);
    expect(pageOf(room)).to.include('What went wrong').and.not.include(HEADING);
    await grade(recordBriefly);
    expect(pageOf(room)).to.include(HEADING);
  });

  it('keeps the page small for a long run that prints much', async () => {
    const loop = `for (let i = 0; i < 400; i++)\n console.log('x'.repeat(900));\n return 0;`;
    const room = classroom({ 'class/bo/Double.ts': RIGHT.replace('return n * 2;', loop) });
    await room.grade('--steps');
    expect(pageOf(room)).to.include('steps were not kept').and.have.length.below(300_000);
  });
});
