import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { katabook } from '../support/cli';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const SOURCES = {
  java: {
    'Fare.java': `
      public class Fare {
        static int adult() { return 10; }
        static int child() { return java.util.stream.IntStream.of(2, 4).map(n -> { return n; }).sum(); }
        static int senior() { return 1; }
        static int of(int age) { return age < 18 ? child() : age > 90 ? senior() : adult(); }
      }`,
  },
  typescript: {
    'Fare.ts': `
      export class Fare {
        static adult() { return 10; }
        static child() { return [2, 4].reduce((sum, n) => { return sum + n; }); }
        static senior() { return 1; }
        static of(age: number) { return age < 18 ? Fare.child() : age > 90 ? Fare.senior() : Fare.adult(); }
      }`,
  },
  python: {
    'fare.py': `
      def adult():
          return 10
      def child(): return sum(map(lambda n: n, [2, 4]))
      def senior(): return 1
      def of(age): return child() if age < 18 else senior() if age > 90 else adult()`,
  },
};
const row = (age: number, returns: number, more = {}) => ({ args: [age], returns, ...more });
const table = (name: string, rows: object[], more = {}) => ({
  name,
  call: 'Fare.of',
  rows,
  ...more,
});

function courseFor(language: string, cases: object[]) {
  const files = SOURCES[language];
  const exercise = JSON.stringify({ languages: { [language]: { files: Object.keys(files) } } });
  const work = Object.entries(files).map(([path, text]) => [`work/${path}`, text]);
  return courseWith({ exercise, cases: JSON.stringify(cases), course: Object.fromEntries(work) });
}

async function suspected(language: string, cases: object[]) {
  const exercise = await readExercise(courseFor(language, cases), 'sample');
  const submission = submissionOf(SOURCES[language]);
  const result = await sharedGrader().grade(exercise, submission, { suggest: true });
  const plain = await sharedGrader().grade(exercise, submission);
  expect({ ...result, cases: result.cases.map(({ suspects, ...rest }) => rest) }).to.eql(plain);
  return result.cases.map(({ suspects }) =>
    suspects?.map(({ name, line }) => `${name!.replace('Fare.', '')}:${line}`),
  );
}

describe('the suggested method', () => {
  const CASES = [
    table('Adults', [row(30, 10), row(40, 10)]),
    table('Children', [row(3, 5), row(9, 5), row(50, 10)]),
  ];
  for (const language of Object.keys(SOURCES)) {
    it(`is what only failing parts reach, and changes no verdict, in ${language}`, async () => {
      needs(language);
      expect(await suspected(language, CASES)).to.eql([undefined, ['child:3', 'of:5']]);
    });
  }

  it('rests on no hidden part', async () => {
    const hidden = true;
    const secrets = [row(99, 7), row(98, 7), row(5, 6)];
    const cases = [
      table('Hidden', secrets, { hidden }),
      table('Mixed', [row(3, 5), row(30, 10), ...secrets.map((one) => ({ ...one, hidden }))]),
    ];
    expect(await suspected('typescript', cases)).to.eql([undefined, ['child:3', 'of:5']]);
    const setup = 'const secret = Fare.of(99);';
    const rows = [row(3, 5), row(30, 10), { args: [{ expr: 'secret' }], returns: 5, hidden }];
    const withSetup = [table('Adults', [row(30, 10)]), table('Mixed', rows, { setup })];
    expect(await suspected('typescript', withSetup)).to.eql([undefined, ['child:3', 'of:5']]);
  });

  it('is none where failing and passing parts reach the same code', async () => {
    expect(await suspected('typescript', [table('A', [row(30, 10), row(40, 11)])])).to.eql([
      undefined,
    ]);
    expect(await suspected('typescript', [table('A', [row(3, 5), row(40, 11)])])).to.eql([
      undefined,
    ]);
  });

  it('is shown by check, as a guess', async () => {
    const cwd = courseFor('typescript', CASES);
    const { stdout } = await katabook(['check', 'sample', 'work'], { cwd });
    expect(stdout).to.match(/Suggestion: Look first at Fare.child \(Fare.ts:3\), then Fare.of/);
  });
});
