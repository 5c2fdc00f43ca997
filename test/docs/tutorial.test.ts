import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'chai';
import { strFromU8, unzipSync } from 'fflate';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { blocksIn, page, wordsOf } from './support';

describe('the tutorial', () => {
  it('goes from Java and JUnit to a class graded under bubblewrap and a pack, as it shows', async function () {
    this.timeout(300_000);
    const home = folderWith();
    cpSync(join(REPOSITORY, 'examples', 'tutorial'), home, { recursive: true });

    let cwd = home;
    let printed = '';
    for (const { path, language, content } of blocksIn(page('docs/tutorial.md'))) {
      if (path) writeFiles(cwd, { [path]: content });
      else if (language === 'text') expect(printed).to.include(content);
      else if (language === 'sh') {
        for (const [program, ...args] of wordsOf(content)) {
          if (program === 'cd') {
            cwd = resolve(cwd, args[0]);
            continue;
          }
          expect(program).to.equal('katabook');
          const { status, stdout, stderr } = await katabook(args, { cwd });
          // The one submission that is checked has a mistake.
          expect(status, `${args.join(' ')}: ${stderr}`).to.equal(args[0] === 'check' ? 1 : 0);
          printed = stdout;
        }
      }
    }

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
