import { join } from 'node:path';
import { expect } from 'chai';
import * as api from '../../graders';
import { courseWith } from '../support/grade';
import { needsFramework } from '../support/needs';

// In each, the loop to blame is marked. `outer` spends nearly all of its time in loops that end.
const SUBJECTS = {
  java: {
    file: 'Work.java',
    code: `
      public class Work {
        static int sum(int n) {
          int total = 0;
          for (int i = 0; i < n; i++) total += i;
          return total;
        }
        static int outer(int n) {
          while (true) { // outer
            while (n > 0) n -= 1 + sum(20000) % 1;
            n = 100;
          }
        }
        static int inner(int n) {
          for (int i = 0; i < 5; i++) {
            sum(1000000);
            while (i == 3); // inner
          }
          return n;
        }
        static int none(int n) { return n < 2 ? sum(3) : none(n - 1) + none(n - 2); }
      }`,
    suite: {
      'WorkTest.java': `
        class WorkTest { @org.junit.jupiter.api.Test void ends() { Work.inner(1); } }`,
    },
    reference: 'public class Work { static int inner(int n) { return n; } }',
    fence: 'java',
    cells: ['Work.inner(1)', 'int n = 0;\nwhile (n < 5) {\n  Work.sum(100);\n}'],
  },
  typescript: {
    file: 'Work.ts',
    code: `
      export function sum(n: number) {
        let total = 0;
        for (let i = 0; i < n; i++) total += i;
        return total;
      }
      export function outer(n: number) {
        again: while (true) { // outer
          while (n > 0) n -= 1 + sum(20000) % 1
          n = 100;
          continue again;
        }
      }
      export function inner(n: number) {
        for (const i of [0, 1, 2, 3, 4]) {
          sum(1000000);
          while (i === 3); // inner
        }
        return n;
      }
      export const none = (n: number): number => n < 2 ? sum(3) : none(n - 1) + none(n - 2);`,
    suite: { 'Work.test.ts': `import { inner } from './Work'; it('ends', () => { inner(1); });` },
    reference: 'export const inner = (n: number) => n;',
    fence: 'ts',
    cells: ['Work.inner(1)', 'let n: number = 0;\nwhile (n < 5) { for (let i = 0;\ni < 9; i++); }'],
  },
  python: {
    file: 'work.py',
    code: `
      def sum(n):
          total = 0
          for i in range(n): total += i
          return total
      def outer(n):
          while True:  # outer
              while n > 0: n -= 1 + sum(1000) % 1
              n = 100
      def inner(n):
          for i in range(5):
              sum(50000)
              while i == 3: pass  # inner
          return n
      def none(n): return sum(3) if n < 2 else none(n - 1) + none(n - 2)`,
    suite: { 'test_work.py': 'from work import inner\ndef test_ends(): inner(1)' },
    reference: 'def inner(n): return n',
    fence: 'python',
    cells: ['inner(1)', 'n = 0\nwhile n < 5:\n  none(3)'],
  },
};

for (const [language, { file, code, suite, reference, fence, cells }] of Object.entries(SUBJECTS)) {
  describe(`the place of an endless loop in ${language}`, () => {
    needsFramework(language);
    let work: string, exercise: api.Exercise, grader: api.Grader;
    const placeOf = (mark: string) =>
      `${file}:${code.split('\n').findIndex((line) => line.endsWith(` ${mark}`))}`;
    const named = ({ trace }: api.Explanation = {}) => trace?.map((at) => `${at.file}:${at.line}`);

    before(async () => {
      const row = (name: string) => ({
        name,
        call: `Work.${name}`,
        rows: [{ args: [90], returns: 0 }],
      });
      const course = courseWith({
        exercise: JSON.stringify({
          languages: { [language]: { files: [file] } },
          limits: { seconds: 0.5 },
        }),
        cases: JSON.stringify([
          ...['outer', 'inner', 'none'].map(row),
          { name: 'Suite', suite: { file: Object.keys(suite)[0] }, limits: { seconds: 1.5 } },
        ]),
        fixtures: suite,
        course: { [`work/${file}`]: code, [`solutions/sample/${language}/${file}`]: reference },
      });
      work = join(course, 'work');
      exercise = await api.readExercise(course, 'sample');
      grader = api.openGrader(course, { jobs: 1 });
    });
    after(() => grader.close());

    it('is the loop that does not end, and none where no loop is to blame', async () => {
      const { cases, reason } = await grader.grade(exercise, work);
      const parts = cases.flatMap(({ parts }) => parts);
      expect(
        parts.map(({ status }) => status),
        reason ?? '',
      ).to.eql(Array(4).fill('timeout'));
      const [outer, inner] = [[placeOf('outer')], [placeOf('inner')]];
      expect(parts.map(named)).to.eql([outer, inner, undefined, inner]);
    });

    it('is found from a cell, and in one', async () => {
      const kernel = grader.openKernel(exercise, work);
      try {
        const calling = await kernel.run({ fence, text: cells[0] });
        expect(named(calling.explanation)).to.eql([placeOf('inner')]);
        expect(await kernel.run({ fence, text: cells[1] })).to.include({
          fault: 'timeout',
          line: 2,
        });
      } finally {
        await kernel.close();
      }
    });
  });
}
