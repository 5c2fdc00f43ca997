import { expect } from 'chai';
import { pageAt, roomIn, spawnMark } from '../marking/support';
import { dedent } from '../support/files';
import { canvasDownload, zipOf } from '../support/downloads';
import { needs } from '../support/needs';
import { CASES, ROOK, smallClass } from './small-class';
import { follow, page } from './support';

const STYLE = dedent(`
  - name: Style
    points: 10
    manual:
      items: [{ name: Unclear name, points: -1 }, { name: Repeated code, points: -2 }]
  `);

/** A class of one, graded apart from its Style. */
async function unmarkedClass() {
  const files = { 'Rook.ts': ROOK + '// More lines to mark.\n'.repeat(10) };
  const room = roomIn(
    smallClass({
      'fixtures/chess/cases.yaml': CASES + STYLE,
      'submissions.zip': zipOf(canvasDownload([{ id: '4101', name: 'Ada Placeholder', files }])),
    }),
  );
  const grade = 'grade chess submissions.zip --gradebook export.csv --out results';
  expect(await room.run(...grade.split(' '))).to.include({ status: 0 });
  const style = () => JSON.parse(room.read('results/results.json')).submissions[0].cases[1].score;
  return { ...room, style };
}

describe('the pages on marking', () => {
  needs('bubblewrap');

  it("saves a mark in the marker's sheet, and the results follow", async () => {
    const { cwd, read, style } = await unmarkedClass();
    expect(read('results/gradebook.csv')).not.to.include('4101');
    const mark = async (args: string[]) => {
      const { child, ended, url } = await spawnMark(cwd, args);
      try {
        const place = { file: 'Rook.ts', line: 3 };
        await pageAt(url).mark('4101', { item: 'Unclear name', place });
        expect(read('marks/chess/ann.csv')).to.include('4101,Style,Unclear name,Rook.ts:3');
        await pageAt(url).settled();
      } finally {
        child.kill('SIGINT');
        await ended;
      }
    };
    await follow(page('docs/marking.md'), cwd, { servers: { mark } });
    expect(style()).to.equal(9);
    expect(read('results/gradebook.csv')).to.include('4101');
  });

  it('gives the score that the reference says, from the terminal', async () => {
    const { cwd, style } = await unmarkedClass();
    const text = page('docs/reference/marks.md');
    await follow(text, cwd, {});
    expect(text).to.include(`that gives ${style()} of 10`);
  });
});
