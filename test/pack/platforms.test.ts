import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import MarkdownIt from 'markdown-it';
import { lateDaysIn } from '../../graders/classwork/gradescope';
import { readExercise } from '../../graders/course/exercise';
import { toResult } from '../../graders/engine/results';
import { conceal } from '../../graders/model/conceal';
import { renderGradescope } from '../../graders/reports/platforms/gradescope';
import { katabook } from '../support/cli';
import { type Files, folderWith } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { CALC, calcCourse } from './support';

const MARKUP = '\n```\n````\n<img src=x>|[a](b)\n::error::x';
const HALF_RIGHT = `export const add = (a, b) => (a === 1 ? a + b : ${JSON.stringify(MARKUP)});`;

const course = calcCourse({
  exercise: `
    languages: { typescript: { files: [Calc.ts] } }
    late: { percentPerDay: 10, graceMinutes: 15 }`,
  cases: `
    - name: Sums | <b>
      points: 4
      call: Calc.add
      rows: [{ args: [1, 2], returns: 3 }, { args: [2, 2], returns: 4 }]
    - { name: Secret, points: 4, hidden: true, hint: Try texts., call: Calc.add, rows: [{ args: [CANARY, s], returns: CANARYs }] }
    - { name: Bonus, extra: true, call: Calc.add, rows: [{ args: [1, 1], returns: 2 }] }
    - { name: Style, points: 2, manual: true }`,
});

async function filesFor(work: Files) {
  const cwd = folderWith(
    Object.fromEntries(Object.entries(work).map(([path, text]) => [`work/${path}`, text])),
  );
  const options = ['prairielearn', 'exercism', 'markdown'].flatMap((name) => [`--${name}`, name]);
  await katabook(['check', 'sample', 'work', '--course', course, ...options], { cwd });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  const [prairieLearn, exercism] = [read('prairielearn'), read('exercism')].map((text) =>
    JSON.parse(text),
  );
  return { prairieLearn, exercism, markdown: read('markdown') };
}

describe('the files that check writes for platforms', () => {
  let written: Awaited<ReturnType<typeof filesFor>>;
  before(async () => (written = await filesFor({ 'Calc.ts': HALF_RIGHT })));

  it('show nothing of a hidden case but its name, score and hint', () => {
    expect(JSON.stringify(written)).to.include('Try texts.').and.not.include('CANARY');
  });

  it('give PrairieLearn a fraction of the points that no person gives', () => {
    expect(written.prairieLearn).to.include({ gradable: true, score: 3 / 8 });
    expect(written.prairieLearn.tests[0]).to.include({ points: 2, max_points: 4 });
    expect(written.prairieLearn.tests[0].output).to.include('Calc.add(2, 2)');
  });

  it('give Exercism a test for each part, with a message for each failure', () => {
    const { version, status, tests } = written.exercism;
    expect([version, status]).to.deep.equal([2, 'fail']);
    expect(
      tests.map((test: { status: string; message?: string }) => [
        test.status,
        Boolean(test.message),
      ]),
    ).to.deep.equal([
      ['pass', false],
      ['fail', true],
      ['fail', true],
      ['pass', false],
    ]);
  });

  it("keep a student's text, and a case's name, as text in Markdown", () => {
    const html = new MarkdownIt({ html: true, linkify: true }).render(written.markdown);
    expect(html).to.include('<td>Sums | &lt;b&gt;</td>').and.include('&lt;img src=x&gt;');
    expect(html).not.to.match(/<(img|a|b)\b/);
    expect(html.match(/<pre>/g)).to.have.length(1);
  });

  it('cap extra credit for PrairieLearn, and pass right work on Exercism', async () => {
    const { prairieLearn, exercism } = await filesFor({ 'Calc.ts': CALC });
    expect([prairieLearn.score, exercism.status]).to.deep.equal([1, 'pass']);
  });

  it('give ungraded work no score', async () => {
    const { prairieLearn, exercism } = await filesFor({ 'essay.txt': 'Words.' });
    expect(prairieLearn).to.include({ gradable: false }).and.not.have.property('score');
    expect(prairieLearn.format_errors[0]).to.include('Calc.ts');
    expect(exercism).to.include({ status: 'error' }).and.have.property('message');
  });
});

describe("Gradescope's results", () => {
  it('take lateness off what the autograder gives, and leave manual points to a person', async () => {
    const exercise = await readExercise(course, 'sample');
    const unscored = await sharedGrader().run(exercise, submissionOf({ 'Calc.ts': HALF_RIGHT }));
    const json = renderGradescope(
      conceal(toResult(exercise, unscored, { lateDays: 2 })),
      'after_due_date',
    );
    const { score, output_format, tests } = JSON.parse(json);

    expect([score, output_format]).to.deep.equal([1, 'text']);
    expect(json).not.to.include('CANARY');
    expect(
      tests.map((test: Record<string, unknown>) => [
        test.name,
        test.score,
        test.max_score,
        test.visibility,
      ]),
    ).to.deep.equal([
      ['Sums | <b>', 2, 4, 'visible'],
      ['Secret', 0, 4, 'after_due_date'],
      ['Bonus (extra credit)', 1, 0, 'visible'],
      ['Style', undefined, undefined, 'visible'],
      ['Lateness', -2, 0, 'after_due_date'],
    ]);
  });

  it("count days late from the hand-in, with grace and each student's own deadline", async () => {
    const exercise = await readExercise(course, 'sample');
    const days = (metadata: unknown, late = exercise.late) =>
      lateDaysIn(join(folderWith({ m: JSON.stringify(metadata) }), 'm'), { ...exercise, late });
    const due = (day: number) => ({
      assignment: { due_date: `2026-03-0${day}T23:00:00.000000-07:00` },
    });

    expect(days({ created_at: '2026-03-02T23:14:59.365935-07:00', ...due(2) })).to.equal(0);
    expect(days({ created_at: '2026-03-03T06:15:01.000000Z', ...due(2), users: [{}] })).to.equal(1);
    expect(
      days({ created_at: '2026-03-05T12:00:00-07:00', ...due(2), users: [due(2), due(4)] }),
    ).to.equal(1);
    expect(() => days({ created_at: 'soon', ...due(2) })).to.throw('cannot be read');
  });
});
