import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

const CASES = '- { name: One, call: Count.one, rows: [{ returns: 1 }] }';
const oneLine = (text: string) => text.replace(/\s+/g, ' ');

describe('code that cannot be instrumented', () => {
  it('is named where a Java method is too large, without the notes on packaging', async () => {
    needs('java');
    const cwd = courseWith({
      exercise: 'languages: { java: { files: [Count.java] } }',
      cases: CASES,
    });
    const work = folderWith({
      'Count.java': `package lab;
        public class Count {
          static int large(int n) { ${'n++;'.repeat(9000)} return n; }
          public static int one() { return 1; }
        }`,
    });
    const { status, stdout } = await katabook(['coverage', 'sample', work], { cwd });
    expect(status).to.equal(0);
    expect(oneLine(stdout))
      .to.include('Partial:')
      .and.include('Part of Count.java could not be measured')
      .and.not.include('package');
  });

  it('is named by every grade, and is not taken for code that no case reached', async () => {
    needs('bubblewrap');
    const source = 'export class Count { static one() { return 1; } }\n';
    const lines = Array.from({ length: 9 }, (_, n) => `export const n${n} = ${n};\n`).join('');
    const tooDeep = `let n = 0;\nexport const sum = ${'n + '.repeat(20_000)}n;\n`;
    const cwd = courseWith({
      exercise: 'languages: { typescript: { files: [Count.ts] } }',
      cases: CASES,
      course: {
        'solutions/sample/typescript/Count.ts': source,
        'class/a/Count.ts': source + lines + tooDeep,
        'class/b/Count.ts': source,
      },
    });
    const grade = (...more: string[]) =>
      katabook(['grade', 'sample', 'class', '--out', 'out', '--coverage', ...more], { cwd });
    for (const time of ['first', 'from the cache']) {
      const { stdout, stderr } = await grade();
      expect(oneLine(stdout + stderr), time).to.include('Count.ts could not be instrumented');
    }
    const { submissions, findings } = (await grade('--json')).json();
    expect(submissions[0].earned).to.equal(submissions[1].earned);
    expect(submissions[0].coverage.partial).to.equal(true);
    expect(submissions[1].coverage).not.to.have.property('partial');
    expect(findings).to.deep.equal([]);
  });
});
