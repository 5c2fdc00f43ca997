import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pageAt, roomIn, spawnMark } from '../marking/support';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { blocksIn, page } from './support';

describe('the page on marking', () => {
  it('has commands that mark the sample class as it says', async function () {
    needs('java', 'python', 'bubblewrap');
    this.timeout(600_000);
    const room = roomIn(folderWith());
    const [rubric, ...shell] = blocksIn(page('docs/marking.md'));
    const [grade, mark, ...rest] = shell
      .flatMap(({ content }) => content.trim().split('\n'))
      .map((line) => [...line.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word))
      .map(([, ...args]) => args);
    const run = async (args: string[]) => {
      const { status, stderr } = await katabook(args, { cwd: room.cwd });
      expect(status, `${args.join(' ')}: ${stderr}`).to.equal(0);
    };
    const styleOf = (id: string) =>
      JSON.parse(room.read('results/results.json'))
        .submissions.find(({ student }) => student.id === id)
        .cases.at(-1).score;

    await run(['init', '--examples']);
    appendFileSync(join(room.cwd, 'fixtures/chess/cases.yaml'), `\n${rubric.content}`);
    await run(grade);
    const { child, ended, url } = await spawnMark(room.cwd, mark);
    try {
      await pageAt(url).mark('4102', { item: 'Unclear name', place: { file: 'Rook.ts', line: 3 } });
      expect(room.read('marks/chess/ann.csv')).to.include('4102,Style,Unclear name,Rook.ts:3');
      await pageAt(url).settled();
    } finally {
      child.kill('SIGINT');
      await ended;
    }
    expect(styleOf('4102')).to.equal(9);
    expect(room.read('results/gradebook.csv')).to.include('4102').and.not.include('4101');

    for (const args of rest) await run(args);
    expect(page('docs/marking.md')).to.include(`That gives ${styleOf('4101')} of 10`);
  });
});
