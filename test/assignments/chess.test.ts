import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { needs } from '../support/needs';
import { gradeEdited, gradeStarter, runReference } from './support';
import { variants } from './chess.variants';
import { testVariants } from './variant';

describe('the chess assignment', () => {
  it('shows the row that is off the board, and does not score it', async () => {
    const { score, cases } = await gradeEdited('chess', 'typescript', [
      ['Rook.ts', 'const rowStep', 'if (row > 7) return false; const rowStep'],
    ]);
    const failed = cases.flatMap(({ parts }) => parts).filter(({ status }) => status !== 'passed');
    expect(score).to.equal(100);
    expect(failed.map(({ name, scored }) => ({ name, scored }))).to.deep.equal([
      { name: 'rook.isValidMove(8, 4)', scored: false },
    ]);
  });

  for (const language of ['java', 'typescript', 'python']) {
    it(`has a starter that compiles and earns little (${language})`, async () => {
      needs(language);
      const { compileErrors, score, max } = await gradeStarter('chess', language);
      expect(compileErrors).to.deep.equal([]);
      expect(max).to.equal(100);
      expect(score).to.be.within(0, 15);
    });

    it(`has a runner that prints both goldens (${language})`, async () => {
      needs(language);
      const goldens = ['rook', 'knight'].map((name) =>
        readFileSync(`fixtures/chess/chess-${name}.csv`, 'utf8'),
      );
      expect(await runReference('chess', language, 'ChessRunner')).to.equal(goldens.join('\n'));
    });
  }

  testVariants('chess', variants, ({ quick }) => quick);
});
