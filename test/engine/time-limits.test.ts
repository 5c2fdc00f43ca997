import { expect } from 'chai';
import { packForStudents } from '../../graders/authoring/pack';
import { writeTree } from '../../graders/authoring/pack/files';
import { readExercise } from '../../graders/course/exercise';
import { NO_STORE } from '../../graders/engine/cache';
import { Grader } from '../../graders/engine/grader';
import { hashOfExercise } from '../../graders/engine/results';
import { folderWith, writeFiles } from '../support/files';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { SORT_CASES, SORTERS, sortingCourse } from './sorting';

/** Uses so many seconds of CPU time, on any machine. */
const burning = (seconds: number | string) => ({
  'box.py': `import time\ndef id(n):\n    end = time.process_time() + (${seconds})\n    while time.process_time() < end: pass\n    return n\n`,
});
const ROWS = 'call: Box.id, rows: [{ args: [0], returns: 0 }, { args: [1], returns: 1 }]';

function boxCourse(
  seconds: string,
  reference?: number | string,
  cases = `- { name: Rows, ${ROWS} }`,
) {
  return courseWith({
    exercise: `{ languages: { python: { files: [box.py] } }, limits: { seconds: ${seconds} } }`,
    cases,
    course:
      reference === undefined
        ? {}
        : { 'solutions/sample/python/box.py': burning(reference)['box.py'] },
  });
}

const gradeIn = async (course: string, files, hooks = {}) =>
  sharedGrader().grade(await readExercise(course, 'sample'), submissionOf(files), hooks);

describe('seconds: { timesReference }', () => {
  needs('python');

  for (const [language, { file, good, quadratic }] of Object.entries(SORTERS)) {
    it(`tells a quadratic sort from a good one in ${language}`, async () => {
      const course = sortingCourse(language);
      expect(statuses(await gradeIn(course, { [file]: good }))).to.eql(['passed', 'passed']);
      const slow = await gradeIn(course, { [file]: quadratic });
      expect(statuses(slow)).to.eql(['passed', 'timeout']);
      expect(slow.cases[0].parts[1].message).to.match(
        /^Your code was stopped after using over 20 times/,
      );
    });
  }

  it('gives each part its own limit, even above the usual one', async () => {
    const course = boxCourse('{ timesReference: 10 }', '0.3 * n');
    expect(statuses(await gradeIn(course, burning(2.2)))).to.eql(['timeout', 'passed']);
  });

  it('lets a reference take longer than the floor', async () => {
    const course = boxCourse('{ timesReference: 2 }', '0.7 * n');
    expect(statuses(await gradeIn(course, burning('0.7 * n')))).to.eql(['passed', 'passed']);
  });

  it('has a floor, under which any multiple of the reference passes', async () => {
    const course = boxCourse('{ timesReference: 2 }', 0);
    expect(statuses(await gradeIn(course, burning(0.3)))).to.eql(['passed', 'passed']);
  });

  it("yields to a case's own number of seconds", async () => {
    const cases = `- { name: Rows, limits: { seconds: 3 }, ${ROWS} }`;
    const course = boxCourse('{ timesReference: 2 }', 0, cases);
    expect(statuses(await gradeIn(course, burning('1.2 * n')))).to.eql(['passed', 'passed']);
  });

  it('times the tests of a suite', async () => {
    const course = boxCourse(
      '{ timesReference: 10 }',
      '0.15 * n',
      '- { name: S, suite: { file: test_box.py } }',
    );
    const tests = [0, 1].map(
      (n) => `    def test_${n}(self): self.assertEqual(box.id(${n}), ${n})\n`,
    );
    writeFiles(course, {
      'fixtures/sample/test_box.py': `import unittest, box\nclass T(unittest.TestCase):\n${tests.join('')}`,
    });
    expect(statuses(await gradeIn(course, burning(1.1)))).to.eql(['timeout', 'passed']);
  });

  it('leaves slow work ungraded where there is no reference, and grades quick work', async () => {
    const course = boxCourse('{ timesReference: 10 }');
    expect(statuses(await gradeIn(course, burning(0)))).to.eql(['passed', 'passed']);
    const { status, reason } = await gradeIn(course, burning(0.8));
    expect(status).to.equal('ungraded');
    expect(reason).to.include('solutions/sample/python/');
  });

  it('runs again when the reference changes, which a fixed limit need not', async () => {
    for (const [seconds, runs] of [
      ['{ timesReference: 10 }', 2],
      ['2', 1],
    ] as const) {
      const course = boxCourse(seconds, 0);
      const cached = { cases: {} };
      const store = { ...NO_STORE, withEntry: (_, use) => use(cached) };
      const hashes = new Set();
      for (const reference of [0, 0, 0.001]) {
        writeFiles(course, { 'solutions/sample/python/box.py': burning(reference)['box.py'] });
        hashes.add(hashOfExercise(await readExercise(course, 'sample')));
        await gradeIn(course, burning(0), { store });
      }
      expect([Object.keys(cached.cases).length, hashes.size]).to.eql([runs, runs]);
    }
  });

  it("works in a student's pack, which has no reference and no hidden part's time", async () => {
    const rows =
      '[{ args: [0], returns: 0 }, { args: [1], returns: 1, hidden: true }, { args: [1], returns: 1 }]';
    const course = boxCourse(
      '{ timesReference: 20 }',
      '0.1 * n',
      `- { name: Rows, call: Box.id, rows: ${rows} }`,
    );
    const { files } = await packForStudents(
      sharedGrader(),
      course,
      await readExercise(course, 'sample'),
    );
    const pack = folderWith();
    writeTree(pack, files);
    const packed = await readExercise(pack, 'sample');
    expect(packed.references).to.eql({});
    expect(packed.cases[0].relativeLimit.measured.python.parts[1]).to.equal(0);
    expect(statuses(await gradeIn(pack, burning(1.1)))).to.eql(['timeout', 'withheld', 'passed']);
  });

  it('is refused on a tool, which keeps its own limit under an exercise that has one', async () => {
    const tool = 'tool: { run: "true", report: exit }';
    const { cases } = await readExercise(
      boxCourse('{ timesReference: 5 }', 0, `- { name: T, ${tool} }`),
      'sample',
    );
    expect([cases[0].limits.seconds, cases[0].relativeLimit]).to.eql([20, undefined]);
    const own = `- { name: T, limits: { seconds: { timesReference: 5 } }, ${tool} }`;
    const error = await readExercise(boxCourse('2', 0, own), 'sample').catch((thrown) => thrown);
    expect(error.message).to.include('Give it a number of seconds');
  });

  it('names what is wrong with its value', async () => {
    for (const [written, said] of [
      ['{ timesReference: 1 }', /timesReference.* 2/],
      ['{ timesRefrence: 20 }', /timesReference/],
      ['20x', /a number of seconds, or \{ timesReference: N \}/],
    ] as const) {
      const course = courseWith({
        exercise: `{ languages: { python: { files: [sorter.py] } }, limits: { seconds: ${written} } }`,
        cases: SORT_CASES,
      });
      expect((await readExercise(course, 'sample').catch((thrown) => thrown)).message).to.match(
        said,
      );
    }
  });
});

describe('a fixed limit, while other work runs', () => {
  needs('python');

  /** The CPU time at which each part of two endless submissions was stopped. */
  async function stoppedAt(reference: number | undefined, burnt = ['60', '61'], cases?: string) {
    const exercise = await readExercise(boxCourse('1', reference, cases), 'sample');
    const grader = new Grader({ jobs: 2 });
    const seconds = [];
    const onPart = (_, part, cpuSeconds) => seconds.push(cpuSeconds);
    const results = await Promise.all(
      burnt.map((one) => grader.grade(exercise, submissionOf(burning(one)), { onPart })),
    ).finally(() => grader.close());
    expect(results.flatMap(statuses)).to.eql(Array(cases ? 2 : 4).fill('timeout'));
    return seconds;
  }

  it('is believed at once where the reference needs next to none of it', async () => {
    expect(Math.max(...(await stoppedAt(0)))).to.be.below(1.9);
  });

  const MANY_CALLS = `- { name: Calls, script: 'for (let n = 0; n < 100; n++) Box.id(n); console.log(1);', stdout: '1' }`;

  it('is believed at once where one call uses it up, and the reference makes many quick ones', async () => {
    const endless = ['60 * (n == 3)', '61 * (n == 3)'];
    expect(Math.max(...(await stoppedAt(0.001, endless, MANY_CALLS)))).to.be.below(1.9);
  });

  it('is doubled where many calls add up to it', async () => {
    expect(Math.max(...(await stoppedAt(0, ['0.1', '0.11'], MANY_CALLS)))).to.be.above(2);
  });

  for (const [reference, what] of [
    [0.1, 'needs a good share of it'],
    [undefined, 'is absent'],
  ] as const) {
    it(`is doubled where the reference ${what}`, async () => {
      expect(Math.max(...(await stoppedAt(reference)))).to.be.above(2);
    });
  }
});
