import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { canvasDownload, zipOf } from '../support/downloads';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { blocksIn, follow, page } from './support';

describe('the page on grading a class', () => {
  it('grades the sample class, adds late work, deducts and overrides', async function () {
    needs('java', 'python', 'bubblewrap');
    this.timeout(600_000);
    const files = Object.fromEntries(
      ['ChessPiece.ts', 'Knight.ts', 'Rook.ts'].map((name) => [
        name,
        page(`solutions/chess/typescript/${name}`),
      ]),
    );
    const cwd = folderWith({
      'late.zip': zipOf(canvasDownload([{ id: '4108', name: 'Hal Filler', files }])),
    });
    const resultOf = (id: string) =>
      JSON.parse(readFileSync(join(cwd, 'results/results.json'), 'utf8')).submissions.find(
        ({ student }) => student.id === id,
      );
    const [grading, lateness, overriding] = page('docs/grading-a-class.md').split(
      /^## (?:Deduct|Change a score)/m,
    );

    await katabook(['init', '--examples'], { cwd });
    await follow(grading, cwd, {});
    expect(resultOf('4108').score).to.equal(100);

    appendFileSync(join(cwd, 'exercises/chess/exercise.yaml'), blocksIn(lateness)[0].content);
    await follow(lateness, cwd, {});
    expect(resultOf('4105').late).to.deep.equal({ days: 1, penalty: 10 });

    await follow(overriding, cwd, {});
    expect(resultOf('4102').score).to.equal(75);
    expect(resultOf('4105').score).to.equal(resultOf('4105').earned);
  });
});
