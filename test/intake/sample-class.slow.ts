import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { needs } from '../support/needs';

describe('the sample class', function () {
  needs('java', 'python');
  this.timeout(600_000);
  const sample = join(REPOSITORY, 'examples', 'chess-class');

  it('is graded in Java, TypeScript and Python with nobody ungraded', async () => {
    const out = folderWith();
    const files = [join(sample, 'submissions.zip'), '--gradebook', join(sample, 'export.csv')];
    const { status, stderr } = await katabook(['grade', 'chess', ...files, '--out', out]);
    expect(status, stderr).to.equal(0);
    const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
    const marks = submissions.map(({ status: kind, score }) =>
      kind === 'graded' ? (score === 100 ? 'full' : score > 0 && 'some') : kind,
    );
    expect(marks.join()).to.equal('full,some,some,some,full,full,some,missing');
  });
});
