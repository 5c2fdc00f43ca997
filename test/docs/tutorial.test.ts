import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import { folderWith, REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the tutorial', () => {
  needs('java', 'bubblewrap', 'junit');
  it('goes from Java and JUnit to a class graded under bubblewrap and a pack, as it shows', async function () {
    this.timeout(300_000);
    const home = folderWith();
    cpSync(join(REPOSITORY, 'examples', 'tutorial'), home, { recursive: true });

    // The one submission that is checked has a mistake.
    await follow(page('docs/tutorial.md'), home, {
      statusOf: (command) => (command === 'check' ? 1 : 0),
    });

    const { submissions } = JSON.parse(readFileSync(join(home, 'results/results.json'), 'utf8'));
    expect(submissions.map(({ student, score }) => [student.id, score])).to.deep.equal([
      ['student-a', 20],
      ['student-b', 14],
      ['student-c', 15],
    ]);
    for (const path of ['report.html', 'grades.csv', 'feedback'])
      expect(existsSync(join(home, 'results', path)), path).to.equal(true);

    const pack = Object.values(unzipSync(readFileSync(join(home, 'deque.zip'))))
      .map((bytes) => strFromU8(bytes))
      .join('\n');
    expect(pack).to.include('removesFromTheFront').and.include('UnsupportedOperationException');
    expect(pack).to.not.include('goesFromFrontToBack').and.not.include('insertAfter');
  });
});
